#include "runtime/runtime.hpp"

#include <algorithm>

#include "runtime/arrays/workers.hpp"
#include "runtime/builtin/engine.hpp"
#include "runtime/cuda/engine.hpp"
#include "runtime/errors.hpp"
#include "runtime/files.hpp"
#include "runtime/launching/queue.hpp"
#include "runtime/opencl/engine.hpp"
#include "runtime/programs/program_state.hpp"
#include "runtime/recent.hpp"

namespace clsift::core {
namespace {

constexpr std::size_t kMaxIdleQueues = 4;
// Each distinct quantile names a program, though few of those are ever compiled.
constexpr std::size_t kMaxPrograms = 1024;

// More would not fill a GPU's bus any better.
constexpr std::int64_t kMostCopyingThreads = 12;

const Device& usable(const Device& device) {
  if (!device.problem.empty()) {
    fail(Status::unsupported, "the device ", device.name, " cannot be used, because ",
         device.problem);
  }
  return device;
}

std::unique_ptr<Engine> engine_for(const Device& device, cl_command_queue queue) {
  if (device.id == nullptr) return builtin::make_engine(device);
  return device.cuda_ordinal ? cuda::make_engine(device) : opencl::make_engine(device, queue);
}

}  // namespace

struct Runtime::Shared {
  Shared(const Device& device, const ContextSettings& given)
      : settings(given),
        disk_cache(given.cache_dir),
        workers(device.id == nullptr ? given.threads
                                     : std::min(given.threads, kMostCopyingThreads)),
        engine(engine_for(device, given.queue)) {}

  ContextSettings settings;
  DiskCache disk_cache;
  Tuning built_in_tuning = Tuning::built_in();
  Workers workers;
  std::unique_ptr<Engine> engine;

  std::mutex mutex;  // For the rest.
  std::shared_ptr<const Tuning> user_tuning = std::make_shared<Tuning>();
  Recent<std::string, std::shared_ptr<ProgramState>> programs{kMaxPrograms,
                                                              &ProgramState::is_built};
  std::vector<std::unique_ptr<Queue>> idle_queues;
};

Runtime::Runtime(Device device, const ContextSettings& settings)
    : device_(std::move(device)), shared_(std::make_shared<Shared>(usable(device_), settings)) {
  if (!settings.tuning_file.empty()) read_tuning_file(settings.tuning_file);
}

void Runtime::read_tuning_file(const std::string& path) {
  try {
    const std::optional<std::string> text = read_file(path);
    if (!text) reject_call("it cannot be read");
    replace_user_tuning(Tuning::parse(*text));
  } catch (const Error& error) {
    warn(concat("the tuning file ", path, " is ignored, because ", error.what()));
  }
}

Runtime Runtime::with_groups_of(std::int64_t most_items) const {
  Runtime narrowed = *this;
  narrowed.device_.max_group_size = most_items;
  return narrowed;
}

Runtime Runtime::alone() const {
  Runtime narrowed = *this;
  narrowed.device_.compute_units = 1;
  narrowed.device_.launch_seconds = 0;
  return narrowed;
}

Engine& Runtime::engine() const { return *shared_->engine; }
cl_context Runtime::context() const { return engine().opencl_context(); }
cl_command_queue Runtime::default_queue() const { return engine().opencl_queue(); }
const DiskCache& Runtime::disk_cache() const { return shared_->disk_cache; }
Workers& Runtime::workers() const { return shared_->workers; }
std::int64_t Runtime::max_memory() const { return shared_->settings.max_memory; }
void Runtime::set_max_memory(std::int64_t bytes) { shared_->settings.max_memory = bytes; }
const Tuning& Runtime::built_in_tuning() const { return shared_->built_in_tuning; }

void Runtime::report_progress(clsift_stage stage, double fraction) const {
  if (shared_->settings.progress != nullptr &&
      shared_->settings.progress(shared_->settings.progress_data, stage, fraction) != 0) {
    fail(Status::cancelled, "the call was cancelled by its progress callback");
  }
}

void Runtime::warn(const std::string& warning) const { shared_->settings.warnings->add(warning); }

std::shared_ptr<const Tuning> Runtime::user_tuning() const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->user_tuning;
}

void Runtime::replace_user_tuning(Tuning tuning) {
  const std::lock_guard lock(shared_->mutex);
  shared_->user_tuning = std::make_shared<Tuning>(std::move(tuning));
}

std::shared_ptr<ProgramState> Runtime::intern_program(
    const std::string& key, const std::function<std::shared_ptr<ProgramState>()>& make) const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->programs.find_or_make(key, make);
}

std::unique_ptr<Queue> Runtime::borrow_queue() const {
  const std::lock_guard lock(shared_->mutex);
  if (shared_->idle_queues.empty()) return engine().make_queue();
  std::unique_ptr<Queue> queue = std::move(shared_->idle_queues.back());
  shared_->idle_queues.pop_back();
  return queue;
}

void Runtime::return_queue(std::unique_ptr<Queue> queue) const {
  const std::lock_guard lock(shared_->mutex);
  if (shared_->idle_queues.size() < kMaxIdleQueues)
    shared_->idle_queues.push_back(std::move(queue));
}

}  // namespace clsift::core
