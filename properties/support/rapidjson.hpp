// The parts of RapidJSON that we use. Only source files include this, so that no user of the harness needs the library.
#pragma once

#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <new>
#include <string_view>
#include <utility>

// RapidJSON 1.1.0 finds that an empty stack has no room by adding to a null pointer, which clang's sanitizer reports.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/internal/stack.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace tickcheck {

// RapidJSON does not check that it got the memory that it asked for.
struct ThrowingAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* block, std::size_t old_size, std::size_t new_size) {
    void* const grown = CrtAllocator::Realloc(block, old_size, new_size);
    if (grown == nullptr && new_size > 0) throw std::bad_alloc();
    return grown;
  }
};

using TextBuffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, ThrowingAllocator>;

inline void append(TextBuffer& buffer, std::string_view text) { text.copy(buffer.Push(text.size()), text.size()); }
inline std::string_view text_of(const TextBuffer& buffer) { return {buffer.GetString(), buffer.GetSize()}; }

}  // namespace tickcheck
