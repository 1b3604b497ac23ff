// How the kernels that sort whole rows by a network are laid over a device.
#pragma once

#include <cstdint>

#include "runtime/tuning/table.hpp"
#include "sort/job.hpp"

namespace clsift::core::sort {

// With `none` the kernel only copies the keys, from any layout to any other.
enum class Network { bitonic, odd_even, none };

struct NetworkShape {
  Defines defines;
  std::int64_t group_size = 1;
  std::int64_t group_rows = 1;
};

// The parameters that network_shape reads.
std::vector<Parameter> network_parameters();

// The longest row that the bitonic network takes: a power of two, and 1024 at least.
std::int64_t longest_bitonic_row(const Device& device, const Job& job);
// The same at full speed. On a CPU with little local memory, a longer one gets half the lanes.
std::int64_t longest_fast_row(const Device& device, const Job& job);

// For rows of up to `length`, which the network must take.
NetworkShape network_shape(const Device& device, const Job& job, std::int64_t length,
                           Network network, const Settings& settings);

}  // namespace clsift::core::sort
