// A value that a parent and its children all see. It outlasts a child's crash, and needs no room on a disk.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include <new>
#include <system_error>

#include "support/descriptor.hpp"

namespace tickcheck {

// `Value` is never destroyed, so it must own nothing. Both constructors throw std::system_error.
template <typename Value>
class SharedMemory {
 public:
  SharedMemory() : SharedMemory(::memfd_create("tickcheck", MFD_CLOEXEC)) { new (value_) Value; }

  // Maps the value that another program made, from the descriptor that we inherited from it.
  explicit SharedMemory(int descriptor) : file_(descriptor) {
    const bool is_sized = ::fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && ::ftruncate(descriptor, sizeof(Value)) == 0;
    void* memory =
        is_sized ? ::mmap(nullptr, sizeof(Value), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot share memory");
    value_ = static_cast<Value*>(memory);
  }

  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { ::munmap(value_, sizeof(Value)); }

  Value* operator->() const { return value_; }
  Value& operator*() const { return *value_; }
  int descriptor() const { return file_.number(); }

 private:
  Descriptor file_;
  Value* value_ = nullptr;
};

}  // namespace tickcheck
