// Finds devices, and holds what they report.
#pragma once

#include <clsift/dtype.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace clsift::core {

struct Device {
  cl_device_id id = nullptr;
  std::string name;
  std::string platform;
  std::string platform_version;
  std::string driver_version;
  clsift_device_kind kind = CLSIFT_DEVICE_OTHER;
  // A work-item runs best alone, with jobs in the lanes of explicit vectors. Otherwise the device
  // wants the shape of a GPU: many small work-items that share local memory.
  bool vector_cpu = false;
  bool shares_memory = false;  // Kernels can work on host arrays where they lie.
  bool has_float64 = false;
  std::int64_t vector_width = 1;  // Floats in a native vector.
  std::int64_t compute_units = 1;
  std::int64_t clock_mhz = 0;
  std::int64_t max_group_size = 1;
  std::int64_t local_memory = 0;
  std::int64_t memory = 0;
  std::int64_t max_allocation = 0;

  // The largest power of two that is at most `wanted` and that the device can run.
  [[nodiscard]] std::int64_t group_size(std::int64_t wanted) const;
  // Refuses float64 on a device without it. `what` needs it, such as "filter on int32".
  void require_type(DType dtype, const std::string& what) const;
};

// What the device reports, narrowed by CLSIFT_EMULATE.
Device describe_device(cl_device_id id);

// Of all platforms. With none it fails, and says what to install.
std::vector<Device> list_devices();

// By number, "cpu", "gpu" or part of a name; empty for the default.
Device choose_device(const std::string& selector);

// "cpu", "gpu" or "other".
const char* kind_name(clsift_device_kind kind);

}  // namespace clsift::core
