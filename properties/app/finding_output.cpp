#include "app/finding_output.hpp"

#include <fmt/core.h>

#include "formats/finding_store.hpp"
#include "report/pages/finding_page.hpp"

namespace tickcheck {

void save_and_note_finding(PropertyReport& property, const EngineChoice& engine, const std::string& folder,
                           const Context& context) {
  Finding& finding = *property.result.finding;
  finding.external = engine.is_command();
  try {
    property.finding_path = save_finding(finding, folder);
    property.replay_command = engine.replay_command(property.finding_path, finding, context);
    property.page_path = save_finding_page(finding, property.finding_path);
  } catch (const InputError& error) {
    const char* lost = property.finding_path.empty() ? "finding" : "finding's page";
    context.warn(fmt::format("the {} is not saved: {}", lost, error.what()));
  }
}

}  // namespace tickcheck
