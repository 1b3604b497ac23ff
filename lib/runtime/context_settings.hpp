// What all the devices of a context share: its options, with the environment's defaults, and its
// warnings.
#pragma once

#include <clsift/clsift.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace clsift::core {

// Each is kept once. Safe to use from many threads.
class Warnings {
 public:
  void add(const std::string& warning);
  // Null past the last one.
  [[nodiscard]] const char* at(std::size_t index) const;

 private:
  mutable std::mutex mutex_;
  std::deque<std::string> all_;
  std::atomic<std::size_t> count_ = 0;  // So that a look for news takes no lock.
};

struct ContextSettings {
  explicit ContextSettings(const clsift_context_options& options);

  std::string device;  // Empty for CLSIFT_DEVICE.
  cl_command_queue queue;
  std::int64_t max_memory;
  std::int64_t threads;
  std::string cache_dir;
  std::string tuning_file;  // Empty for none.
  clsift_progress_fn progress;
  void* progress_data;
  std::shared_ptr<Warnings> warnings = std::make_shared<Warnings>();
};

}  // namespace clsift::core
