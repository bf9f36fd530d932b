#include <fmt/format.h>

#include <ostream>

#include "app/command.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "support/table.hpp"

namespace tickcheck {

// These overloads are found by the types of their arguments, so they cannot be in an unnamed namespace.

static void write_json(JsonWriter& json, const OptionSpec& option) {
  json.begin_object().member("name", option.name).member("default", option.default_value);
  json.list("values", option.values).member("summary", option.summary).end();
}

static void write_json(JsonWriter& json, const EngineEntry& engine) {
  json.begin_object(JsonLayout::Lines).member("name", engine.name).member("summary", engine.summary);
  json.member("available", engine.make != nullptr).list("options", engine.options, JsonLayout::Lines).end();
}

static void write_json(JsonWriter& json, const MutantListing& mutant) {
  json.begin_object().member("name", mutant.name).member("property", mutant.property);
  json.member("summary", mutant.summary).end();
}

static void write_json(JsonWriter& json, const Property* property) {
  json.begin_object().member("name", property->name()).member("summary", property->summary()).end();
}

namespace {

std::string listing_json(const Context& context) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version);
  json.list("engines", context.catalog.engines, JsonLayout::Lines);
  json.list("mutants", context.catalog.mutants, JsonLayout::Lines);
  return json.list("properties", context.all_properties(), JsonLayout::Lines).end().finish();
}

// The default first. Values that would not fit on a line are left to --json.
std::string option_setting(const OptionSpec& option) {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> values = option.values;
  std::erase(values, option.default_value);
  values.insert(values.begin(), option.default_value);
  if (values.size() > most_shown || option.values.empty()) values = {option.default_value, "..."};
  return fmt::format("{}={}", option.name, fmt::join(values, "|"));
}

std::string engine_listing(const EngineEntry& engine) {
  std::string text =
      fmt::format("{}: {}{}\n", engine.name, engine.summary, engine.make ? "" : " (not set up: `./run engines`)");
  for (const OptionSpec& option : engine.options) {
    text += fmt::format("  --option {}\n      {}\n", option_setting(option), option.summary);
  }
  return text;
}

std::string mutant_table(const Catalog& catalog) {
  Table table({{"mutant"}, {"breaks"}, {""}});
  for (const MutantListing& mutant : catalog.mutants) table.add_row({mutant.name, mutant.property, mutant.summary});
  return table.text();
}

std::string property_table(const Context& context) {
  Table table({{"property"}, {""}});
  for (const Property* each : context.all_properties())
    table.add_row({std::string(each->name()), std::string(each->summary())});
  return table.text();
}

class ListCommand final : public Command {
 public:
  void declare(Flags& flags) override { flags.toggle("--json", "Print the lists as JSON", json_); }

  ExitStatus run(const Context& context) override {
    if (json_) {
      context.out << listing_json(context);
      return ExitStatus::Held;
    }
    context.out << "Engines and their options, the default first:\n\n";
    for (const EngineEntry& engine : context.catalog.engines) context.out << engine_listing(engine) << '\n';
    if (!context.catalog.mutants.empty()) context.out << mutant_table(context.catalog) << '\n';
    context.out << property_table(context);
    return ExitStatus::Held;
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_list_command() { return std::make_unique<ListCommand>(); }

}  // namespace tickcheck
