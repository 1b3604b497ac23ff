#include "runtime/device/device.hpp"

#include <doctest/doctest.h>

#include "runtime/device/discovery.hpp"
#include "runtime/device/emulation.hpp"
#include "support/targets.hpp"

namespace clsift::test {

TEST_CASE("a device is chosen by number, by kind, or by part of its name in any case") {
  const std::vector<core::Device> devices = core::list_devices();
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const core::Device& device = devices[index];
    if (!device.problem.empty()) continue;
    CHECK(core::choose_device(std::to_string(index)).id == device.id);
    std::string part = device.name.substr(1);
    for (char& c : part) c = static_cast<char>(std::toupper(c));
    CHECK(core::choose_device(part).name.ends_with(device.name.substr(1)));
    if (device.kind == CLSIFT_DEVICE_OTHER) continue;
    CHECK(core::choose_device(core::kind_name(device.kind)).kind == device.kind);
  }
}

TEST_CASE("an unknown device is refused, with the list of those that there are") {
  check_refused([] { const Context context("abacus"); }, "\"abacus\"");
  check_refused([] { const Context context("99"); }, devices().front().name);
}

TEST_CASE("a device and a queue cannot both be named") {
  const ContextOptions both{.device = "0", .queue = targets().front().context.queue()};
  check_refused([&] { const Context context(both); }, "device and queue");
}

TEST_CASE("emulation only ever lowers a limit, and refuses a word that it doesn't know") {
  core::Device device{.has_float64 = true, .max_group_size = 100, .local_memory = 1024};
  core::emulate(device, "work_group=48,local_memory=4096,no_float64");
  CHECK(device.group_size(256) == 32);
  CHECK(device.local_memory == 1024);
  check_refused([&] { device.require_type(DType::float64, "this job"); }, "this job needs float64",
                Status::unsupported);
  check_refused([&] { core::emulate(device, "work_group=0"); }, "work_group=0");
}

}  // namespace clsift::test
