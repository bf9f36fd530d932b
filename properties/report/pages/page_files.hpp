// The pages that a command leaves in its --out folder. None replaces or removes a file that is not a page of ours.
#pragma once

#include <string>
#include <string_view>

namespace tickcheck {

// Throws InputError.
void save_page(const std::string& path, std::string_view page);
void remove_page(const std::string& path);

// The folder's index.html; or tickcheck-index.html, if the user has a file of that name.
std::string index_page_path(const std::string& folder);

}  // namespace tickcheck
