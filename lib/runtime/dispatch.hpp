// What a clsift_context is inside: its devices, and the choice among them for each call.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

#include "runtime/per_process.hpp"
#include "runtime/runtime.hpp"
#include "runtime/tuning/forecast.hpp"

namespace clsift::core {

// A call on host memory. It refuses a type or a variant before it writes anything, so it can then
// start again elsewhere.
struct Errand {
  std::int64_t bytes;  // Of its arrays.
  std::function<Forecast(const Runtime&)> forecast;
  std::function<void(const Runtime&)> run;
};

// Safe to use from many threads.
class Dispatch {
 public:
  explicit Dispatch(const clsift_context_options& options);
  ~Dispatch();
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;

  // The device that was named, else the best OpenCL one, else the built-in one. It starts OpenCL.
  Runtime& main();
  // The same, for callers' buffers and programs. With no OpenCL device it says what to install.
  const Runtime& for_opencl();
  const Runtime& for_plans();
  // Lets a context on "cuda:N" make plans, which take addresses for buffers and a stream for a
  // queue. The API has no types for those, so only the Python module asks for it.
  void allow_cuda_plans() { allows_cuda_plans_ = true; }
  [[nodiscard]] const Warnings& warnings() const { return *settings_.warnings; }

  void run(const Errand& errand);

 private:
  struct Builtin {
    Runtime team;
    Runtime alone;
  };

  Builtin& builtin();
  // Starts OpenCL, the first time. Null if the context has no such device.
  Runtime* opencl();
  // The same, but it says what is missing.
  const Runtime& required_opencl();
  const Runtime& soonest(const Errand& errand);
  // Null unless an OpenCL device beats these seconds, and has repaid its start and its compiling.
  const Runtime* faster_opencl(const Errand& errand, double seconds);
  void run_on_opencl(const Errand& errand);

  ContextSettings settings_;
  std::string wanted_;  // The name of the device, in lower case.
  std::optional<Device> builtin_device_;
  bool chooses_ = false;  // Between that and an OpenCL device.
  bool allows_cuda_plans_ = false;
  std::int64_t process_ = process_id();
  PerProcess<Builtin> builtin_;
  std::atomic<double> seconds_forgone_ = 0;  // That an OpenCL device might have saved.

  std::mutex opening_;  // For the rest.
  std::atomic<bool> has_looked_ = false;
  std::unique_ptr<Runtime> opencl_;
  std::unique_ptr<Runtime> with_float64_;
};

}  // namespace clsift::core
