// What the figures were taken on.
#pragma once

#include <string>

namespace tickcheck::bench {

std::string describe_machine();
std::string describe_build();

}  // namespace tickcheck::bench
