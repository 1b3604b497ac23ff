#include <fmt/core.h>

#include <clsift/context.hpp>

#include "commands.hpp"
#include "io/output_file.hpp"

namespace clsift::program {
namespace {

std::string_view kind_name(DeviceKind kind) {
  if (kind == DeviceKind::cpu) return "cpu";
  return kind == DeviceKind::gpu ? "gpu" : "other";
}

// A wrong CLSIFT_DEVICE must not hide the list that shows what is right.
std::optional<cl_device_id> default_device() {
  try {
    return Context().device().id;
  } catch (const Error& error) {
    fmt::print(stderr, "clsift: warning: {}\n", error.what());
    return std::nullopt;
  }
}

}  // namespace

void run_devices(const options::Arguments& /*arguments*/) {
  const std::vector<DeviceInfo> found = devices();
  const std::optional<cl_device_id> chosen = default_device();
  io::OutputFile output;
  for (std::size_t number = 0; number < found.size(); ++number) {
    const DeviceInfo& device = found[number];
    output.write(
        fmt::format("{}: {}{}\n", number, device.name, device.id == chosen ? " (default)" : ""));
    output.write(fmt::format(
        "   {}, {} compute units, {:.1f} GiB, {}float64; {}, driver {}\n", kind_name(device.kind),
        device.compute_units, static_cast<double>(device.memory_bytes) / 0x1p30,
        device.has_float64 ? "" : "no ", device.platform, device.driver_version));
    if (!device.problem.empty()) output.write(fmt::format("   not usable: {}\n", device.problem));
  }
  output.commit();
}

}  // namespace clsift::program
