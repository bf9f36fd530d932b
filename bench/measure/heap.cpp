#include "measure/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tickcheck::bench {
namespace {

std::atomic<std::int64_t> calls_of_new = 0;

void* allocate_counted(std::size_t size, std::size_t alignment) noexcept {
  // Not an atomic increment, which would slow an engine that allocates. Threads may lose some counts, but never all.
  calls_of_new.store(calls_of_new.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  size = std::max<std::size_t>(size, 1);
  if (alignment <= alignof(std::max_align_t)) return std::malloc(size);
  return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

void* or_bad_alloc(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

std::int64_t heap_bytes() {
#ifdef __GLIBC__
  const struct mallinfo2 info = mallinfo2();
  return static_cast<std::int64_t>(info.uordblks + info.hblkhd);
#else
  return 0;
#endif
}

std::int64_t allocations() { return calls_of_new.load(std::memory_order_relaxed); }

}  // namespace tickcheck::bench

// Were they inlined, g++ would take them for a mismatch of new and free.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return tickcheck::bench::allocate_counted(size, 1);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  return tickcheck::bench::or_bad_alloc(tickcheck::bench::allocate_counted(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return tickcheck::bench::or_bad_alloc(tickcheck::bench::allocate_counted(size, static_cast<std::size_t>(alignment)));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
