// Threads that share out jobs. How work is cut into jobs never depends on their number, so no result does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace tickcheck::reference::core {

// One job's stretch of a list.
struct Part {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t index = 0;   // among the parts
  std::size_t worker = 0;  // below Workers::size(); no two parts that run at once have the same

  template <class Item>
  std::span<Item> of(std::span<Item> list) const {
    return list.subspan(begin, end - begin);
  }
};

class Workers {
 public:
  // The caller's thread is one of them. The others start with the first list that has two parts.
  explicit Workers(int threads);
  ~Workers();

  std::size_t size() const { return size_; }

  // Calls work(part) for each `length` items of `count`, in any order, and returns when all are done.
  template <class Work>
  void share(std::size_t count, std::size_t length, const Work& work) {
    if (count > length) {
      share_out(
          {count, length, &work, [](const void* it, const Part& part) { (*static_cast<const Work*>(it))(part); }});
    } else if (count > 0) {
      work(Part{.end = count});
    }
  }

 private:
  // Not a std::function, which might allocate.
  struct Task {
    std::size_t count = 0;
    std::size_t length = 1;
    const void* work = nullptr;
    void (*call)(const void* work, const Part& part) = nullptr;

    std::size_t parts() const { return (count + length - 1) / length; }
    void run(std::size_t index, std::size_t worker) const {
      call(work, {index * length, std::min(count, (index + 1) * length), index, worker});
    }
  };

  class ThreadPool;

  void share_out(const Task& task);

  std::size_t size_;
  std::unique_ptr<ThreadPool> pool_;
};

// Enough work to be worth waking a thread for.
inline constexpr std::size_t bodies_per_part = 4096;

}  // namespace tickcheck::reference::core
