#include "runtime/device/emulation.hpp"

#include <algorithm>
#include <sstream>

#include "runtime/errors.hpp"

namespace clsift::core {
namespace {

constexpr std::string_view kInstructions = "instructions=";

bool lower_limit(const std::string& item, const std::string& prefix, std::int64_t& limit) {
  if (!item.starts_with(prefix)) return false;
  std::int64_t value = 0;
  const char* end = item.data() + item.size();
  if (std::from_chars(item.data() + prefix.size(), end, value).ptr != end || value < 1)
    return false;
  limit = std::min(limit, value);
  return true;
}

}  // namespace

void emulate(Device& device, const std::string& limits) {
  std::istringstream items(limits);
  for (std::string item; std::getline(items, item, ',');) {
    if (item.starts_with("only=")) {
      if (device.name.find(item.substr(item.find('=') + 1)) == std::string::npos) return;
    } else if (item.starts_with(kInstructions)) {
      continue;
    } else if (!device.has_compiler) {
      lower_limit(item, "max_allocation=", device.max_allocation);
    } else if (item == "gpu") {
      device.kind = CLSIFT_DEVICE_GPU;
      device.vector_cpu = device.shares_memory = false;
      device.vector_width = 1;
    } else if (item == "no_float64") {
      device.has_float64 = false;
    } else if (!item.empty() && !lower_limit(item, "work_group=", device.max_group_size) &&
               !lower_limit(item, "local_memory=", device.local_memory) &&
               !lower_limit(item, "max_allocation=", device.max_allocation)) {
      reject("CLSIFT_EMULATE", " holds \"", item,
             "\"; it takes only=NAME, gpu, no_float64, work_group=N, local_memory=BYTES, "
             "max_allocation=BYTES and instructions=NAME");
    }
  }
}

std::string_view emulated_instructions(std::string_view limits) {
  const std::size_t item = limits.rfind(kInstructions);
  if (item == std::string_view::npos) return {};
  limits.remove_prefix(item + kInstructions.size());
  return limits.substr(0, limits.find(','));
}

}  // namespace clsift::core
