#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include "support/descriptor.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

template <typename Result>
Result or_throw_errno(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

[[noreturn]] void refuse_large_file(const std::string& path, std::size_t max_bytes) {
  const bool in_mib = max_bytes % (1 << 20) == 0;
  throw InputError(fmt::format("{}: too large: the limit is {} {}", printable(path),
                               in_mib ? max_bytes >> 20 : max_bytes, in_mib ? "MiB" : "bytes"));
}

void wait_for_bytes(const Descriptor& file, const std::string& path, int max_silence_ms) {
  pollfd wanted{.fd = file.number(), .events = POLLIN};
  if (::poll(&wanted, 1, max_silence_ms) != 0) return;
  throw InputError(fmt::format("{}: nothing came from it for {} s", printable(path), max_silence_ms / 1000.0));
}

std::string read_to_end(const Descriptor& file, const std::string& path, ReadLimits limits) {
  struct stat status{};
  or_throw_errno(::fstat(file.number(), &status));
  if (S_ISDIR(status.st_mode)) throw InputError(fmt::format("{}: a directory, not a file", printable(path)));
  if (static_cast<std::size_t>(status.st_size) > limits.max_bytes) refuse_large_file(path, limits.max_bytes);
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 1 << 16> chunk;
  while (true) {
    wait_for_bytes(file, path, limits.max_silence_ms);
    const ssize_t count = ::read(file.number(), chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (or_throw_errno(count) == 0) return bytes;
    if (bytes.size() + count > limits.max_bytes) refuse_large_file(path, limits.max_bytes);
    bytes.append(chunk.data(), count);
  }
}

void write_or_throw(const Descriptor& file, std::string_view content) {
  or_throw_errno(write_all(file.number(), content) ? 0 : -1);
}

void replace_file(const std::filesystem::path& target, std::string_view content) {
  std::filesystem::create_directories(target.parent_path());
  const auto draft = target.parent_path() / fmt::format(".tickcheck-{}-{:x}.tmp", ::getpid(), std::random_device()());
  const Descriptor file(or_throw_errno(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)));
  try {
    if (struct stat old{}; ::stat(target.c_str(), &old) == 0) ::fchmod(file.number(), old.st_mode & 0777);
    write_or_throw(file, content);
    or_throw_errno(::fsync(file.number()));
    std::filesystem::rename(draft, target);
  } catch (const std::system_error&) {
    ::unlink(draft.c_str());
    throw;
  }
}

// Such as /dev/stdout or a pipe, which must be written to and not replaced.
bool is_stream(const std::string& path) {
  struct stat status{};
  return path == "/dev/stdout" || path == "/dev/stderr" ||
         (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode));
}

}  // namespace

std::string read_bytes(const std::string& path, ReadLimits limits) {
  try {
    // Opening a pipe that nobody writes to would otherwise wait for ever.
    const Descriptor file(
        or_throw_errno(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)));
    return read_to_end(file, path, limits);
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("{}: cannot be read: {}", printable(path), error.code().message()));
  }
}

std::string read_text(const std::string& path, ReadLimits limits) {
  return decode_text(read_bytes(path, limits), printable(path));
}

void write_file(const std::string& path, std::string_view content) {
  try {
    if (is_stream(path)) {
      write_or_throw(Descriptor(or_throw_errno(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC))), content);
    } else {
      replace_file(std::filesystem::weakly_canonical(std::filesystem::absolute(path)), content);
    }
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("{}: cannot be written: {}", printable(path), error.code().message()));
  }
}

}  // namespace tickcheck
