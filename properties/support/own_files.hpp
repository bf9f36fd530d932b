// The rule for a file that we name ourselves in a user's folder: it may take the place of one of ours, and of no other.
#pragma once

#include <string>
#include <string_view>

namespace tickcheck {

// Tells a file of ours by its first 64 KiB.
using IsOurs = bool (*)(std::string_view start);

// True if nothing has that name, or a file of ours has.
bool may_replace(const std::string& path, IsOurs is_ours);
// Throws InputError unless that is so.
void require_replaceable(const std::string& path, IsOurs is_ours);

}  // namespace tickcheck
