// Devices, and the context that every operation runs in.
#pragma once

#include <clsift/error.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clsift {

/// The library's version, as "major.minor.patch".
inline std::string_view version() { return clsift_version(); }

/// What sort of processor a device is.
enum class DeviceKind : clsift_device_kind {
  cpu = CLSIFT_DEVICE_CPU,
  gpu = CLSIFT_DEVICE_GPU,
  other = CLSIFT_DEVICE_OTHER,
};

/// What a device reports of itself.
struct DeviceInfo {
  cl_device_id id{};
  DeviceKind kind{};
  bool has_float64{};
  std::uint64_t compute_units{};
  std::uint64_t memory_bytes{};
  std::uint64_t max_allocation_bytes{};
  std::string name{};
  std::string platform{};
  std::string driver_version{};
  std::string problem{};  ///< Why clsift cannot use the device; empty if it can.
};

/// What the library is busy with; see clsift_stage.
enum class Stage : clsift_stage {
  compiling = CLSIFT_STAGE_COMPILING,
  running = CLSIFT_STAGE_RUNNING,
};

/// Hears of progress, from 0 to 1. Returning false, or throwing, cancels the call.
using Progress = std::function<bool(Stage stage, double fraction)>;

/// How to make a context; see clsift_context_options.
struct ContextOptions {
  std::string device{};                      ///< A number, "cpu", "gpu" or part of a name.
  cl_command_queue queue{};                  ///< The caller's queue, in place of `device`.
  std::uint64_t max_memory{};                ///< Device bytes for one call on host memory.
  std::optional<std::string> cache_dir{};    ///< "" keeps no compiled programs on disk.
  std::optional<std::string> tuning_file{};  ///< "" reads no tuning file.
  Progress progress{};                       ///< Called on the thread that made the call.
  std::uint64_t threads{};                   ///< The most threads of the host for one call.
};

/// What a call on host memory did.
struct Report {
  std::string_view variant{};    ///< The variant that ran.
  std::uint64_t pieces{};        ///< How many pieces the job was cut into.
  std::uint64_t device_bytes{};  ///< The most device memory that its pieces took at once.
  std::uint64_t hits{};          ///< The true number of hits or events, in a list of them.
  std::string_view kernel{};     ///< Which of the variant's kernels ran.
  std::string_view device{};     ///< The device that ran it. The text lives as the context does.
};

namespace detail {

inline DeviceInfo from_c(const clsift_device_info& info) {
  return {info.id,
          static_cast<DeviceKind>(info.kind),
          info.has_float64 != 0,
          info.compute_units,
          info.memory_bytes,
          info.max_allocation_bytes,
          info.name,
          info.platform,
          info.driver_version,
          info.problem};
}

// Calls a C function whose last argument is a report.
template <class Function, class... Arguments>
Report reported(Function function, Arguments... arguments) {
  auto report = sized<clsift_report>();
  check(function(arguments..., &report));
  return {report.variant, report.pieces, report.device_bytes,
          report.hits,    report.kernel, report.device};
}

inline int forward_progress(void* progress, clsift_stage stage, double fraction) noexcept {
  try {
    return (*static_cast<Progress*>(progress))(static_cast<Stage>(stage), fraction) ? 0 : 1;
  } catch (...) {
    return 1;
  }
}

}  // namespace detail

/// The devices of all platforms, in the order of their numbers. Throws if there is none.
inline std::vector<DeviceInfo> devices() {
  std::size_t count = 0;
  detail::check(clsift_device_count(&count));
  std::vector<DeviceInfo> found;
  for (std::size_t index = 0; index < count; ++index) {
    auto info = detail::sized<clsift_device_info>();
    detail::check(clsift_device_describe(index, &info));
    found.push_back(detail::from_c(info));
  }
  return found;
}

/// A device, with its compiled programs and its tuning. Copies share them, and any number of
/// threads may use one context at once.
class Context {
 public:
  /// The device that CLSIFT_DEVICE names, else for each call the one that should finish first.
  Context() : Context(ContextOptions{}) {}
  /// A device by number, by "cpu" or "gpu", or by part of its name.
  explicit Context(std::string_view device)
      : Context(ContextOptions{.device = std::string(device)}) {}
  /// Works in the OpenCL context, and on the device, of the caller's queue.
  explicit Context(cl_command_queue queue) : Context(ContextOptions{.queue = queue}) {}
  /// With every option.
  explicit Context(const ContextOptions& options) {
    auto progress = std::make_shared<Progress>(options.progress);
    auto c = detail::sized<clsift_context_options>();
    c.device = options.device.empty() ? nullptr : options.device.c_str();
    c.queue = options.queue;
    c.max_memory = options.max_memory;
    c.cache_dir = options.cache_dir ? options.cache_dir->c_str() : nullptr;
    c.tuning_file = options.tuning_file ? options.tuning_file->c_str() : nullptr;
    c.progress = *progress ? detail::forward_progress : nullptr;
    c.progress_data = progress.get();
    c.threads = options.threads;
    clsift_context* handle = nullptr;
    detail::check(clsift_context_create(&c, &handle));
    // The deleter keeps the callback alive as long as the handle.
    handle_.reset(handle, [progress](clsift_context* context) { clsift_context_destroy(context); });
  }

  /// The device that was named, else that of its plans; see clsift_context_device.
  [[nodiscard]] DeviceInfo device() const {
    auto info = detail::sized<clsift_device_info>();
    detail::check(clsift_context_device(get(), &info));
    return detail::from_c(info);
  }

  /// The OpenCL context; lent, not retained.
  [[nodiscard]] cl_context opencl() const {
    cl_context context = nullptr;
    detail::check(clsift_context_opencl(get(), &context, nullptr));
    return context;
  }

  /// The caller's queue, or else the context's own in-order one; lent, not retained.
  [[nodiscard]] cl_command_queue queue() const {
    cl_command_queue queue = nullptr;
    detail::check(clsift_context_opencl(get(), nullptr, &queue));
    return queue;
  }

  /// What was wrong but did not stop the work, such as a damaged tuning file.
  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> found;
    for (const char* warning = nullptr;; found.emplace_back(warning)) {
      detail::check(clsift_context_warning(get(), found.size(), &warning));
      if (warning == nullptr) return found;
    }
  }

  /// The same for the C API.
  [[nodiscard]] clsift_context* get() const { return handle_.get(); }

 private:
  std::shared_ptr<clsift_context> handle_;
};

}  // namespace clsift
