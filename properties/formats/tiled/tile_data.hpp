// The encodings and compressions of a tile layer.
#pragma once

#include <string>

#include "formats/tiled/document.hpp"

namespace tickcheck::tiled {

// Leaves each block with a gid for every cell, and never unpacks more than that. The caller has checked the blocks'
// sizes against the limits. Throws an InputError that begins with `place`.
void decode_blocks(Layer& layer, const std::string& place);

}  // namespace tickcheck::tiled
