// Devices that differ from those at hand, as the spy makes them up.
#include <doctest/doctest.h>

#include <algorithm>
#include <clsift/sort.hpp>

#include "api/spy.hpp"
#include "api/trial.hpp"
#include "runtime/device/discovery.hpp"

namespace clsift::test {
namespace {

template <class T>
std::string bytes_of(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// A GPU that would be the default, were it not for its one fault.
void check_unusable(cl_device_info property, const std::string& answer, const std::string& words) {
  CAPTURE(words);
  const std::vector<DeviceInfo> real = devices();
  const Context usual;
  Spy spy;
  spy.odd_device = {{CL_DEVICE_NAME, {"Odd", 4}},
                    {CL_DEVICE_TYPE, bytes_of(cl_device_type{CL_DEVICE_TYPE_GPU})},
                    {CL_DEVICE_MAX_COMPUTE_UNITS, bytes_of(cl_uint{1 << 20})}};
  spy.odd_device[property] = answer;
  const std::vector<DeviceInfo> listed = devices();
  CHECK(listed[0].problem.find(words) != std::string::npos);
  for (const DeviceInfo& device : real)
    CHECK(std::ranges::count(listed, device.id, &DeviceInfo::id) == 1);
  CHECK(Context().device().id == usual.device().id);
  check_refused([] { const Context context("0"); }, words, Status::unsupported);
}

const Need kHasWorkGroups{
    "a GPU", [](const Target& target) { return target.context.device().kind == DeviceKind::gpu; }};

}  // namespace

TEST_CASE(
    "a device that cannot be used is listed with the reason, hides no other, and is never the "
    "default") {
  check_unusable(CL_DEVICE_OPENCL_C_VERSION, {"OpenCL C 1.1 ", 14}, "only OpenCL C 1.1");
  check_unusable(CL_DEVICE_AVAILABLE, bytes_of(cl_bool{CL_FALSE}), "not available");
  check_unusable(CL_DEVICE_COMPILER_AVAILABLE, bytes_of(cl_bool{CL_FALSE}), "no compiler");
  check_unusable(CL_DEVICE_LOCAL_MEM_SIZE, "", "fails to describe");
  check_unusable(CL_DEVICE_NAME, {"llvmpipe", 9}, "gives wrong results");
}

TEST_CASE("PoCL on a CPU gets the CPU's kernels, even if it reports no vectors") {
  const Need pocl{"PoCL on a CPU", [](const Target& target) {
                    const DeviceInfo device = target.context.device();
                    return device.platform == "Portable Computing Language" &&
                           device.kind == DeviceKind::cpu && target.emulation.empty();
                  }};
  on_each_target(pocl, [](const Target&) {
    Spy spy;
    spy.odd_device = {{CL_DEVICE_NAME, {"Odd", 4}},
                      {CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, bytes_of(cl_uint{1})}};
    for (const core::Device& device : core::list_devices()) {
      if (device.name == "Odd" && device.kind == CLSIFT_DEVICE_CPU &&
          device.platform == "Portable Computing Language") {
        CHECK(device.vector_cpu);
        CHECK(device.vector_width == 4);
      }
    }
  });
}

TEST_CASE("kernels that run only smaller work-groups than their device get those") {
  on_each_target(kHasWorkGroups, [](const Target& target) {
    for (const Job& job : jobs()) {
      INFO("operation ", job.name);
      // A context of its own, in which no kernel is warmed up yet.
      Trial trial(job, target.new_context());
      Spy spy;
      spy.kernel_group_limit = 32;
      trial.check_call();
      CHECK(spy.refused_launches > 0);
      trial.prepare_launch();
      trial.check_launch();
    }
  });
}

TEST_CASE("a sort in place that meets such a kernel half-way sorts no row twice") {
  on_each_target(kHasWorkGroups, [](const Target& target) {
    constexpr std::int64_t kRows = 400;
    std::vector<float> keys;
    std::vector<std::int64_t> expected;
    for (std::int64_t row = 0; row < kRows; ++row) {
      keys.insert(keys.end(), {3, 1, 2});
      expected.insert(expected.end(), {1, 2, 0});
    }
    std::vector<std::int64_t> indices(keys.size());
    const ScopedMemoryLimit limit(target.context, 4000);
    Spy spy;
    spy.kernel_group_limit = 32;
    spy.launches_before_limit = 5;
    const View rows = view(keys, {kRows, 3});
    sort(target.context, {.keys = rows, .sorted_keys = rows, .indices = view(indices, {kRows, 3})});
    CHECK(spy.refused_launches == 1);
    CHECK(indices == expected);
  });
}

}  // namespace clsift::test
