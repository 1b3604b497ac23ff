// What a device reports.
#pragma once

#include <clsift/dtype.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "runtime/device/quirks.hpp"

namespace clsift::core {

struct Device {
  cl_device_id id = nullptr;          // The built-in device has none.
  std::optional<int> cuda_ordinal{};  // Where its kernels are launched through CUDA.
  std::string name{};
  std::string platform{};
  std::string platform_version{};
  std::string driver_version{};
  clsift_device_kind kind = CLSIFT_DEVICE_OTHER;
  // A work-item runs best alone, with jobs in the lanes of explicit vectors. Otherwise the device
  // wants the shape of a GPU: many small work-items that share local memory.
  bool vector_cpu = false;
  bool shares_memory = false;  // Kernels can work on host arrays where they lie.
  bool has_float64 = false;
  bool keeps_subnormals = false;  // In float32.
  // Without one, it runs only the general forms of the programs that the library ships.
  bool has_compiler = true;
  double launch_seconds = 20e-6;  // What a kernel costs, however little it does.
  std::int64_t vector_width = 1;  // Floats in a native vector.
  std::int64_t compute_units = 1;
  std::int64_t clock_mhz = 0;
  std::int64_t max_group_size = 1;
  std::int64_t local_memory = 0;
  std::int64_t memory = 0;
  std::int64_t max_allocation = 0;
  bool has_own_memory = false;
  Quirks quirks{};
  std::string problem{};  // Why it cannot be used; empty if it can.

  // The largest power of two that is at most `wanted` and that the device can run.
  [[nodiscard]] std::int64_t group_size(std::int64_t wanted) const;
  // The same, where each work-item needs this much local memory.
  [[nodiscard]] std::int64_t group_size(std::int64_t wanted, std::int64_t item_bytes) const;
  // Less what a driver may keep for itself, and a kernel for a few variables.
  [[nodiscard]] std::int64_t free_local_memory() const { return local_memory - 256; }
  // Those of the vectors in which a CPU works on samples of this type.
  [[nodiscard]] std::int64_t lanes_for(DType input) const;
  // The type in which its kernels get samples of this type.
  [[nodiscard]] DType sample_type(DType dtype) const;
  // Refuses float64 on a device without it. `what` needs it, such as "filter on int32".
  void require_type(DType dtype, const std::string& what) const;
};

// What the device reports, narrowed by CLSIFT_EMULATE.
Device describe_device(cl_device_id id);

// "cpu", "gpu" or "other".
const char* kind_name(clsift_device_kind kind);

}  // namespace clsift::core
