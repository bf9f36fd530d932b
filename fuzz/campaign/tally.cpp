#include "campaign/tally.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace tickcheck {

void Tally::set_input(std::string_view bytes) { input_size_ = bytes.copy(input_.data(), input_.size()); }

// The process that wrote it may have overwritten memory at random.
std::string Tally::input() const { return {input_.data(), std::min(input_size_, input_.size())}; }

SharedTally::SharedTally() : SharedTally(::memfd_create("tickcheck-tally", MFD_CLOEXEC)) {}

SharedTally::SharedTally(int descriptor) : file_(descriptor) {
  void* memory = MAP_FAILED;
  if (file_.is_open() && ::fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && ::ftruncate(descriptor, sizeof(Tally)) == 0) {
    memory = ::mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  }
  if (memory == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "cannot share memory with a fuzzer");
  tally_ = static_cast<Tally*>(memory);
}

SharedTally::~SharedTally() { ::munmap(tally_, sizeof(Tally)); }

}  // namespace tickcheck
