// One device of a context, with its engine, its programs and its tuning.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "runtime/context_settings.hpp"
#include "runtime/device/device.hpp"
#include "runtime/programs/disk_cache.hpp"
#include "runtime/tuning/tuning.hpp"

namespace clsift::core {

class Engine;
class ProgramState;
class Queue;
class Workers;

// Copies share all but the description of the device. Safe to use from many threads.
class Runtime {
 public:
  Runtime(Device device, const ContextSettings& settings);

  [[nodiscard]] const Device& device() const { return device_; }
  // The same, on a device that is said to run no larger work-groups.
  [[nodiscard]] Runtime with_groups_of(std::int64_t most_items) const;
  // The built-in device, when it keeps to the caller's thread.
  [[nodiscard]] Runtime alone() const;

  [[nodiscard]] Engine& engine() const;
  [[nodiscard]] cl_context context() const;
  // The caller's queue, or else an in-order one. Only launches of plans go there.
  [[nodiscard]] cl_command_queue default_queue() const;
  [[nodiscard]] const DiskCache& disk_cache() const;
  [[nodiscard]] Workers& workers() const;

  // The caller's limit for one call on host memory; 0 for none.
  [[nodiscard]] std::int64_t max_memory() const;
  // Not while a call runs.
  void set_max_memory(std::int64_t bytes);

  // Tells the caller's callback, and throws if that asks to stop.
  void report_progress(clsift_stage stage, double fraction) const;

  void warn(const std::string& warning) const;

  [[nodiscard]] const Tuning& built_in_tuning() const;
  [[nodiscard]] std::shared_ptr<const Tuning> user_tuning() const;
  // Takes the place of the tuning file, for later plans and calls.
  void replace_user_tuning(Tuning tuning);

  // The program under this key; a new one if there is none, or it was forgotten among many others.
  [[nodiscard]] std::shared_ptr<ProgramState> intern_program(
      const std::string& key, const std::function<std::shared_ptr<ProgramState>()>& make) const;

  // Queues are kept between calls, since they and their pinned memory are slow to make.
  [[nodiscard]] std::unique_ptr<Queue> borrow_queue() const;
  void return_queue(std::unique_ptr<Queue> queue) const;

 private:
  struct Shared;

  void read_tuning_file(const std::string& path);

  Device device_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace clsift::core
