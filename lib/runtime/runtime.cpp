#include "runtime/runtime.hpp"

#include <unistd.h>

#include <algorithm>
#include <limits>

#include "runtime/arrays/workers.hpp"
#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/files.hpp"
#include "runtime/lane.hpp"
#include "runtime/opencl.hpp"

namespace clsift::core {
namespace {

constexpr std::size_t kMaxIdleLanes = 4;

Device device_for(const clsift_context_options& options) {
  if (options.queue == nullptr) return choose_device(options.device ? options.device : "");
  if (options.device != nullptr)
    reject("device and queue are both set; a queue has its own device");
  return describe_device(cl::CommandQueue(options.queue, true).getInfo<CL_QUEUE_DEVICE>()());
}

}  // namespace

Runtime::Runtime(const clsift_context_options& options)
    : device_(device_for(options)),
      quirks_(quirks_of(device_)),
      disk_cache_(options.cache_dir ? options.cache_dir : default_cache_dir()),
      max_memory_(static_cast<std::int64_t>(
          std::min<std::uint64_t>(options.max_memory, std::numeric_limits<std::int64_t>::max()))),
      progress_(options.progress),
      progress_data_(options.progress_data),
      workers_(std::make_unique<Workers>()) {
  if (options.queue != nullptr) {
    queue_ = std::make_unique<cl::CommandQueue>(options.queue, true);
    context_ = std::make_unique<cl::Context>(queue_->getInfo<CL_QUEUE_CONTEXT>());
  } else {
    const cl::Device device(device_.id, true);
    context_ = std::make_unique<cl::Context>(device);
    queue_ = std::make_unique<cl::CommandQueue>(*context_, device);
  }
  const std::string path = options.tuning_file ? options.tuning_file : default_tuning_file();
  const bool named = options.tuning_file != nullptr || !environment("CLSIFT_TUNING_FILE").empty();
  if (!path.empty() && (named || access(path.c_str(), F_OK) == 0)) read_tuning_file(path);
}

Runtime::~Runtime() = default;

void Runtime::read_tuning_file(const std::string& path) {
  try {
    const std::optional<std::string> text = read_file(path);
    if (!text) reject("it cannot be read");
    replace_user_tuning(Tuning::parse(*text));
  } catch (const Error& error) {
    warn(concat("the tuning file ", path, " is ignored, because ", error.what()));
  }
}

cl_context Runtime::context_handle() const { return (*context_)(); }

cl_command_queue Runtime::default_queue() const { return (*queue_)(); }

void Runtime::report_progress(clsift_stage stage, double fraction) const {
  if (progress_ != nullptr && progress_(progress_data_, stage, fraction) != 0) {
    fail(Status::cancelled, "the call was cancelled by its progress callback");
  }
}

void Runtime::warn(const std::string& warning) {
  const std::lock_guard lock(mutex_);
  if (std::count(warnings_.begin(), warnings_.end(), warning) == 0) warnings_.push_back(warning);
}

const char* Runtime::warning(std::size_t index) const {
  const std::lock_guard lock(mutex_);
  return index < warnings_.size() ? warnings_[index].c_str() : nullptr;
}

std::shared_ptr<const Tuning> Runtime::user_tuning() const {
  const std::lock_guard lock(mutex_);
  return user_tuning_;
}

void Runtime::replace_user_tuning(Tuning tuning) {
  const std::lock_guard lock(mutex_);
  user_tuning_ = std::make_shared<Tuning>(std::move(tuning));
}

std::shared_ptr<ProgramState> Runtime::intern_program(const std::string& key,
                                                      std::shared_ptr<ProgramState> fresh) {
  const std::lock_guard lock(mutex_);
  return programs_.try_emplace(key, std::move(fresh)).first->second;
}

std::unique_ptr<Lane> Runtime::borrow_lane() {
  const std::lock_guard lock(mutex_);
  if (idle_lanes_.empty()) return std::make_unique<Lane>(*this);
  std::unique_ptr<Lane> lane = std::move(idle_lanes_.back());
  idle_lanes_.pop_back();
  return lane;
}

void Runtime::return_lane(std::unique_ptr<Lane> lane) {
  const std::lock_guard lock(mutex_);
  if (idle_lanes_.size() < kMaxIdleLanes) idle_lanes_.push_back(std::move(lane));
}

}  // namespace clsift::core
