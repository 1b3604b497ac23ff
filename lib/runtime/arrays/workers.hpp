// Threads that help with large copies, since one core cannot keep up with a GPU's bus. They start
// at the first such copy and then stay, because starting them takes as long as a copy does.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace clsift::core {

class Workers {
 public:
  using Task = std::function<void(std::int64_t number)>;

  Workers() = default;
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  // Runs `task`, which must not throw, for the numbers 0 to `count` - 1. The caller works too.
  void run(std::int64_t count, const Task& task);

 private:
  void serve();
  void work(std::unique_lock<std::mutex>& lock);

  std::mutex one_caller_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable all_done_;
  const Task* task_ = nullptr;
  std::int64_t count_ = 0;
  std::int64_t started_ = 0;
  std::int64_t finished_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace clsift::core
