// What a clsift_context is inside: a device, its OpenCL objects, its programs and its tuning.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"
#include "runtime/device/quirks.hpp"
#include "runtime/programs/disk_cache.hpp"
#include "runtime/tuning/tuning.hpp"

namespace cl {
class Buffer;
class CommandQueue;
class Context;
}  // namespace cl

namespace clsift::core {

class Lane;
class ProgramState;
class Workers;

// Safe to use from many threads.
class Runtime : public std::enable_shared_from_this<Runtime> {
 public:
  explicit Runtime(const clsift_context_options& options);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const Quirks& quirks() const { return quirks_; }
  [[nodiscard]] const DiskCache& disk_cache() const { return disk_cache_; }
  [[nodiscard]] const cl::Context& context() const { return *context_; }
  [[nodiscard]] Workers& workers() const { return *workers_; }
  [[nodiscard]] cl_context context_handle() const;
  // The caller's queue, or else an in-order one. Only launches of plans go there.
  [[nodiscard]] cl_command_queue default_queue() const;
  // The caller's limit for one call on host memory; 0 for none.
  [[nodiscard]] std::int64_t max_memory() const { return max_memory_; }
  // Not while a call runs.
  void set_max_memory(std::int64_t bytes) { max_memory_ = bytes; }

  // Tells the caller's callback, and throws if that asks to stop.
  void report_progress(clsift_stage stage, double fraction) const;

  void warn(const std::string& warning);
  // Null past the last one.
  [[nodiscard]] const char* warning(std::size_t index) const;

  [[nodiscard]] const Tuning& built_in_tuning() const { return built_in_tuning_; }
  [[nodiscard]] std::shared_ptr<const Tuning> user_tuning() const;
  // Takes the place of the tuning file, for later plans and calls.
  void replace_user_tuning(Tuning tuning);

  // The program under this key; `fresh` if there is none yet.
  std::shared_ptr<ProgramState> intern_program(const std::string& key,
                                               std::shared_ptr<ProgramState> fresh);

  // Lanes are kept between calls, since queues and pinned memory are slow to make.
  std::unique_ptr<Lane> borrow_lane();
  void return_lane(std::unique_ptr<Lane> lane);

 private:
  void read_tuning_file(const std::string& path);

  Device device_;
  Quirks quirks_;
  DiskCache disk_cache_;
  std::int64_t max_memory_;
  clsift_progress_fn progress_;
  void* progress_data_;
  Tuning built_in_tuning_ = Tuning::built_in();
  std::unique_ptr<Workers> workers_;
  std::unique_ptr<cl::Context> context_;
  std::unique_ptr<cl::CommandQueue> queue_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Tuning> user_tuning_ = std::make_shared<Tuning>();
  std::deque<std::string> warnings_;
  std::map<std::string, std::shared_ptr<ProgramState>> programs_;
  std::vector<std::unique_ptr<Lane>> idle_lanes_;
};

}  // namespace clsift::core
