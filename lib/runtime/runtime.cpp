#include "runtime/runtime.hpp"

#include <algorithm>
#include <deque>
#include <limits>

#include "runtime/arrays/workers.hpp"
#include "runtime/device/discovery.hpp"
#include "runtime/device/process.hpp"
#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/files.hpp"
#include "runtime/launching/queue.hpp"
#include "runtime/opencl.hpp"
#include "runtime/programs/program_state.hpp"
#include "runtime/recent.hpp"

namespace clsift::core {
namespace {

constexpr std::size_t kMaxIdleQueues = 4;
// Each distinct quantile names a program, though few of those are ever compiled.
constexpr std::size_t kMaxPrograms = 1024;

Device device_for(const clsift_context_options& options) {
  if (options.queue == nullptr) return choose_device(options.device ? options.device : "");
  if (options.device != nullptr)
    reject("device", " and queue are both set; a queue has its own device");
  require_own_process();
  return describe_device(cl::CommandQueue(options.queue, true).getInfo<CL_QUEUE_DEVICE>()());
}

}  // namespace

struct Runtime::Shared {
  DiskCache disk_cache{""};
  std::int64_t max_memory = 0;
  clsift_progress_fn progress = nullptr;
  void* progress_data = nullptr;
  Tuning built_in_tuning = Tuning::built_in();
  Workers workers;
  Loans loans;
  cl::Context context;
  cl::CommandQueue queue;

  std::mutex mutex;  // For the rest.
  std::shared_ptr<const Tuning> user_tuning = std::make_shared<Tuning>();
  std::deque<std::string> warnings;
  Recent<std::string, std::shared_ptr<ProgramState>> programs{kMaxPrograms,
                                                              &ProgramState::is_built};
  std::vector<std::unique_ptr<Queue>> idle_queues;
};

Runtime::Runtime(const clsift_context_options& options)
    : device_(device_for(options)), shared_(std::make_shared<Shared>()) {
  if (!device_.problem.empty()) {
    fail(Status::unsupported, "the device ", device_.name, " cannot be used, because ",
         device_.problem);
  }
  shared_->disk_cache = DiskCache(options.cache_dir ? options.cache_dir : default_cache_dir());
  set_max_memory(static_cast<std::int64_t>(
      std::min<std::uint64_t>(options.max_memory, std::numeric_limits<std::int64_t>::max())));
  shared_->progress = options.progress;
  shared_->progress_data = options.progress_data;
  if (options.queue != nullptr) {
    shared_->queue = cl::CommandQueue(options.queue, true);
    shared_->context = shared_->queue.getInfo<CL_QUEUE_CONTEXT>();
  } else {
    const cl::Device device(device_.id, true);
    shared_->context = cl::Context(device);
    shared_->queue = cl::CommandQueue(shared_->context, device);
  }
  const std::string path = options.tuning_file ? options.tuning_file : default_tuning_file();
  const bool named = options.tuning_file != nullptr || !environment("CLSIFT_TUNING_FILE").empty();
  if (!path.empty() && (named || file_exists(path))) read_tuning_file(path);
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

cl_context Runtime::context() const { return shared_->context(); }
cl_command_queue Runtime::default_queue() const { return shared_->queue(); }
const DiskCache& Runtime::disk_cache() const { return shared_->disk_cache; }
Workers& Runtime::workers() const { return shared_->workers; }
Loans& Runtime::loans() const { return shared_->loans; }
std::int64_t Runtime::max_memory() const { return shared_->max_memory; }
void Runtime::set_max_memory(std::int64_t bytes) { shared_->max_memory = bytes; }
const Tuning& Runtime::built_in_tuning() const { return shared_->built_in_tuning; }

void Runtime::report_progress(clsift_stage stage, double fraction) const {
  if (shared_->progress != nullptr &&
      shared_->progress(shared_->progress_data, stage, fraction) != 0) {
    fail(Status::cancelled, "the call was cancelled by its progress callback");
  }
}

void Runtime::warn(const std::string& warning) const {
  const std::lock_guard lock(shared_->mutex);
  if (std::ranges::count(shared_->warnings, warning) == 0) shared_->warnings.push_back(warning);
}

const char* Runtime::warning(std::size_t index) const {
  const std::lock_guard lock(shared_->mutex);
  return index < shared_->warnings.size() ? shared_->warnings[index].c_str() : nullptr;
}

std::shared_ptr<const Tuning> Runtime::user_tuning() const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->user_tuning;
}

void Runtime::replace_user_tuning(Tuning tuning) {
  const std::lock_guard lock(shared_->mutex);
  shared_->user_tuning = std::make_shared<Tuning>(std::move(tuning));
}

std::shared_ptr<ProgramState> Runtime::intern_program(const std::string& key,
                                                      std::shared_ptr<ProgramState> fresh) const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->programs.find_or_make(key, [&] { return std::move(fresh); });
}

std::unique_ptr<Queue> Runtime::borrow_queue() const {
  const std::lock_guard lock(shared_->mutex);
  if (shared_->idle_queues.empty()) return std::make_unique<Queue>(*this);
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
