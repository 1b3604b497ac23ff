// Which device a call goes to. The forecasts are made up, so no test here depends on a clock.
#include <doctest/doctest.h>

#include <clsift/clsift.hpp>

#include "runtime/dispatch.hpp"
#include "support/system.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMegabyte = 1 << 20;

struct Seconds {
  double on_builtin;
  double on_opencl;
};

// A context whose device nobody named.
class Choosing {
 public:
  explicit Choosing(std::uint64_t threads = 1024) : devices_(options_with(threads)) {}

  // "alone", "team" or "opencl".
  std::string place_of(Seconds seconds, std::int64_t bytes = kMegabyte) {
    std::string place;
    const auto forecast = [&](const core::Runtime& runtime) -> core::Forecast {
      if (!runtime.device().has_compiler) return {seconds.on_builtin};
      has_asked_opencl = true;
      return {seconds.on_opencl, {core::Program(runtime, "made-up.cl", {})}};
    };
    devices_.run(
        {bytes, forecast, [&](const core::Runtime& runtime) {
           const core::Device& device = runtime.device();
           place = device.has_compiler ? "opencl" : device.launch_seconds > 0 ? "team" : "alone";
         }});
    return place;
  }

  const core::Device& opencl_device() { return devices_.main().device(); }

  bool has_asked_opencl = false;

 private:
  static clsift_context_options options_with(std::uint64_t threads) {
    set_environment("CLSIFT_DEVICE", "");
    return {.struct_size = sizeof(clsift_context_options),
            .cache_dir = "",
            .tuning_file = "",
            .threads = threads};
  }

  core::Dispatch devices_;
};

}  // namespace

TEST_CASE("a small call keeps to its thread, and a longer one takes the others") {
  if (builtin_targets().empty()) return;
  Choosing context;
  CHECK(context.place_of({1, 0}, 100) == "alone");
  CHECK(context.place_of({20e-6, 0}) == "alone");
  CHECK(context.place_of({1e-3, 0}) == "team");
  CHECK(!context.has_asked_opencl);
}

TEST_CASE("OpenCL starts once the work repays that, and runs once it repays the compiling too") {
  if (builtin_targets().empty()) return;
  Choosing context;
  for (int call = 0; call < 2; ++call) CHECK(context.place_of({1.1, 0.1}) == "team");
  CHECK(!context.has_asked_opencl);
  for (int call = 0; call < 3; ++call) CHECK(context.place_of({1.1, 0.2}) == "team");
  CHECK(context.has_asked_opencl);
  CHECK(context.place_of({1.1, 0.2}) == "opencl");
  CHECK(context.place_of({1.1, 1.1}) == "team");
  CHECK(context.place_of({20e-6, 0}) == "alone");
}

TEST_CASE("one call that is long enough goes to OpenCL at once, unless its copies take longer") {
  if (builtin_targets().empty()) return;
  Choosing context;
  CHECK(context.place_of({10, 1}, kMegabyte << 20) == "team");
  CHECK(!context.has_asked_opencl);
  CHECK(context.place_of({10, 1}) == "opencl");
}

TEST_CASE("the default keeps to a limit on the threads, which a CPU's driver would not") {
  if (builtin_targets().empty()) return;
  Choosing context(1);
  const core::Device& device = context.opencl_device();
  const bool would_exceed = device.kind == CLSIFT_DEVICE_CPU && device.compute_units > 1;
  CHECK(context.place_of({10, 1}) == (would_exceed ? "team" : "opencl"));
}

TEST_CASE("a variant that must be compiled goes to OpenCL, unless the built-in device is named") {
  const std::vector<float> signal{1, 9, 2, 4};
  std::vector<float> medians(4);
  const auto run = [&](const Context& context, const char* variant) {
    return std::string(
        filter(context, view(signal), view(medians), {.window = 3, .variant = variant}).device);
  };
  if (builtin_targets().empty()) return;
  check_refused([&] { run(Context("builtin"), "insertion"); }, "OpenCL device",
                Status::unsupported);
  set_environment("CLSIFT_DEVICE", "");
  const Context open({.cache_dir = ""});
  CHECK(run(open, "auto") == "builtin");
  CHECK(run(open, "insertion") == open.device().name);
  CHECK(open.device().id != nullptr);
  CHECK(medians == std::vector<float>{1, 2, 4, 4});
}

TEST_CASE("the built-in device is listed last, and any name for it gets it") {
  if (builtin_targets().empty()) return;
  const std::vector<DeviceInfo> all = devices();
  CHECK(all.back().name == "builtin");
  CHECK(all.back().kind == DeviceKind::cpu);
  for (const std::string& name :
       {std::to_string(all.size() - 1), std::string("BuiltIn"), std::string("built")})
    CHECK(Context({.device = name, .threads = 5}).device().compute_units == 5);
}

}  // namespace clsift::test
