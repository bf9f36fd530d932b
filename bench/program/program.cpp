#include "program/program.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <iostream>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "engines/reference/reference_engine.hpp"
#include "measure/fuzz_rate.hpp"
#include "program/families.hpp"
#include "program/request.hpp"
#include "program/setup.hpp"
#include "results/chart.hpp"
#include "results/results_json.hpp"
#include "results/tables.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"
#include "support/own_files.hpp"
#include "support/suggest.hpp"

namespace tickcheck::bench {
namespace {

constexpr int status_benchmark_failed = 1;
constexpr int status_bad_usage = 2;
constexpr int status_no_conclusion = 3;

void complain(std::string_view message) { fmt::print(stderr, "tickcheck_bench: {}\n", printable_lines(message)); }

// Google Benchmark calls this for a value that it does not know, and would then exit with 0.
void refuse_library_flag() {
  complain("one of Google Benchmark's flags has an unknown value; --help lists them");
  std::exit(status_bad_usage);
}

// Google Benchmark does not tell what it made of its flags.
std::string library_format(const std::vector<std::string>& arguments, std::string_view flag, const char* variable) {
  const char* inherited = std::getenv(variable);
  std::string format = inherited == nullptr ? "console" : inherited;
  for (const std::string& argument : arguments) {
    if (argument.starts_with(flag)) format = argument.substr(flag.size());
  }
  return format;
}

Results load_results(const std::string& path) { return parse_results(read_text(path), path); }

std::string path_in(const std::string& folder, const char* name) { return std::filesystem::path(folder) / name; }

// Now, and not after minutes of measuring.
void check_destinations(const Request& request) {
  if (!request.page.empty()) replace_figures(read_text(request.page), "", request.page);
  if (request.out_folder.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(request.out_folder, error);
  if (error) throw InputError(fmt::format("{}: cannot make the folder: {}", request.out_folder, error.message()));
  require_replaceable(path_in(request.out_folder, "results.json"), [](std::string_view start) {
    return start.starts_with("{\n  \"format\": ") && start.find("\n  \"machine\": ") != std::string_view::npos;
  });
  require_replaceable(path_in(request.out_folder, "results.md"), [](std::string_view start) {
    return start.starts_with("### Setup\n") && start.find("| version and build") != std::string_view::npos;
  });
  require_replaceable(path_in(request.out_folder, "results.svg"), [](std::string_view start) {
    return start.find("<title>The time of a step in each engine") != std::string_view::npos;
  });
}

void save_results(const Results& results, const Request& request) {
  const std::string markdown = as_markdown(describe(results));
  if (!request.out_folder.empty()) {
    write_file(path_in(request.out_folder, "results.json"), format_results(results));
    write_file(path_in(request.out_folder, "results.md"), markdown);
    write_file(path_in(request.out_folder, "results.svg"), draw_chart(results));
  }
  if (!request.page.empty()) {
    write_file(request.page, replace_figures(read_text(request.page), markdown, request.page));
    write_file(std::filesystem::path(request.page).replace_extension(".svg"), draw_chart(results));
  }
}

void state_setup(Results& results, const std::vector<Contender>& contenders) {
  results.machine = describe_machine();
  results.build = describe_build();
  benchmark::AddCustomContext("tickcheck", results.build);
  for (const Contender& contender : contenders) {
    results.engines.push_back({contender.name, contender.make({})->greeting().version});
  }
}

void run_suite(Suite& suite, const Request& request, const Catalog& catalog) {
  const std::vector<Contender> contenders = choose_contenders(request, catalog);
  state_setup(suite.results(), contenders);
  add_step_benchmarks(suite, contenders);
  add_reference_benchmarks(suite, catalog);
  add_level_benchmarks(suite, contenders);
  for (const Contender& contender : contenders) {
    if (contender.name == baseline_engine || contender.name == "box2d") {
      add_check_benchmark(suite, catalog, contender.name);
    }
  }
  add_fuzz_benchmarks(suite, catalog);
  if (suite.run() > 0) return;
  throw InputError(fmt::format("no benchmark matches {}; --benchmark_list_tests lists them",
                               in_quotes(benchmark::GetBenchmarkFilter())));
}

int serve(Suite& suite, const Request& request, const Catalog& catalog, std::FILE* tables) {
  check_destinations(request);
  const std::optional<Results> earlier =
      request.against.empty() ? std::nullopt : std::optional(load_results(request.against));
  if (request.load.empty()) run_suite(suite, request, catalog);
  const Results results = request.load.empty() ? suite.results() : load_results(request.load);
  if (!results.measurements.empty() || !results.figures.empty()) {
    fmt::print(tables, "{}", as_text(earlier ? compare(*earlier, results) : describe(results)));
    save_results(results, request);
  }
  for (const std::string& error : suite.errors()) complain(error);
  return suite.errors().empty() ? 0 : status_benchmark_failed;
}

int parse_and_serve(int argc, char** argv, const Catalog& catalog) {
  if (argc == 2 && argv[1] == answer_command) {
    std::ios::sync_with_stdio(false);
    answer_scenarios(*catalog.make(baseline_engine), std::cin, std::cout);
    return 0;
  }
  Request request;
  Flags flags("tickcheck_bench", "Times engines on the same scenes, and says what each got wrong");
  request.declare(flags);
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (std::ranges::count(arguments, "--help") + std::ranges::count(arguments, "-h") > 0) {
    fmt::print("{}\nGoogle Benchmark's flags:\n", flags.help());
    benchmark::PrintDefaultHelp();
    return 0;
  }
  benchmark::Initialize(&argc, argv, refuse_library_flag);
  flags.parse({argv + 1, argv + argc});
  const std::string format = library_format(arguments, "--benchmark_format=", "BENCHMARK_FORMAT");
  const std::string file_format = library_format(arguments, "--benchmark_out_format=", "BENCHMARK_OUT_FORMAT");
  Suite suite(request.measuring, format == "csv" || file_format == "csv" ? Counters::All : Counters::Own);
  // Standard output belongs to Google Benchmark when it is asked for JSON or CSV.
  return serve(suite, request, catalog, format == "console" ? stdout : stderr);
}

template <typename Work>
int status_after(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    complain(error.what());
    return status_bad_usage;
  } catch (const std::exception& error) {
    complain(error.what());
    return status_no_conclusion;
  }
}

}  // namespace

int run_program(int argc, char** argv, const Catalog& catalog) {
  return status_after([&] { return parse_and_serve(argc, argv, catalog); });
}

int run_program(int argc, char** argv, const std::function<std::unique_ptr<Engine>(const Options&)>& make_engine) {
  return status_after([&] {
    std::string name = make_engine({})->greeting().name;
    if (name.empty() || name == baseline_engine) name = "subject";
    return parse_and_serve(argc, argv, {.engines = {reference_engine(), {.name = name, .make = make_engine}}});
  });
}

}  // namespace tickcheck::bench
