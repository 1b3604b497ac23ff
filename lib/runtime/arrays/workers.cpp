#include "runtime/arrays/workers.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

constexpr unsigned kMaxThreads = 12;

}  // namespace

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::int64_t count, const Task& task) {
  const std::unique_lock turn(one_caller_, std::try_to_lock);
  if (count <= 1 || !turn) {
    for (std::int64_t number = 0; number < count; ++number) task(number);
    return;
  }
  if (threads_.empty()) {
    const unsigned cores = std::min(std::thread::hardware_concurrency(), kMaxThreads);
    while (threads_.size() + 1 < cores) threads_.emplace_back(&Workers::serve, this);
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  started_ = finished_ = 0;
  has_work_.notify_all();
  work(lock);
  all_done_.wait(lock, [&] { return finished_ == count_; });
}

void Workers::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    work(lock);
    has_work_.wait(lock, [&] { return stopping_ || started_ < count_; });
  }
}

void Workers::work(std::unique_lock<std::mutex>& lock) {
  while (started_ < count_) {
    const std::int64_t number = started_++;
    lock.unlock();
    (*task_)(number);
    lock.lock();
    if (++finished_ == count_) all_done_.notify_one();
  }
}

}  // namespace clsift::core
