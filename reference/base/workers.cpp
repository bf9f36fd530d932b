#include "base/workers.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace tickcheck::reference::core {

class Workers::ThreadPool {
 public:
  explicit ThreadPool(std::size_t size) {
    threads_.reserve(size);
    try {
      for (std::size_t worker = 1; worker < size; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
    } catch (const std::system_error&) {
      return;  // Those that did start give the same result.
    }
  }

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    std::unique_lock lock(mutex_);
    dismissed_ = true;
    lock.unlock();
    called_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  // Does not wait for a thread that has yet to wake, so a busy machine costs little.
  void run(const Task& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    next_part_ = 0;
    ++round_;
    lock.unlock();
    called_.notify_all();
    take_parts(task, 0);
    lock.lock();
    task_ = nullptr;
    rested_.wait(lock, [this] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void serve(std::size_t worker) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; served = round_) {
      called_.wait(lock, [&] { return dismissed_ || (task_ != nullptr && round_ != served); });
      if (dismissed_) return;
      const Task& task = *task_;
      ++busy_;
      lock.unlock();
      take_parts(task, worker);
      lock.lock();
      if (--busy_ == 0) rested_.notify_one();
    }
  }

  void take_parts(const Task& task, std::size_t worker) {
    try {
      for (std::size_t index = next_part_++; index < task.parts(); index = next_part_++) task.run(index, worker);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  std::atomic<std::size_t> next_part_ = 0;
  std::mutex mutex_;  // guards all below
  std::condition_variable called_;
  std::condition_variable rested_;
  const Task* task_ = nullptr;  // while a thread may still join in
  std::uint64_t round_ = 0;
  int busy_ = 0;
  bool dismissed_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

Workers::Workers(int threads) : size_(static_cast<std::size_t>(threads)) {}
Workers::~Workers() = default;

void Workers::share_out(const Task& task) {
  if (size_ == 1) {
    for (std::size_t index = 0; index < task.parts(); ++index) task.run(index, 0);
    return;
  }
  if (!pool_) pool_ = std::make_unique<ThreadPool>(size_);
  pool_->run(task);
}

}  // namespace tickcheck::reference::core
