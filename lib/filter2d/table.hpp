// The kernels of filter2d, and its choice among them.
#pragma once

#include "filter2d/job.hpp"

namespace clsift::core::filter2d {

Row<Job> insertion_row();
Row<Job> network_lanes_row();
Row<Job> network_tiles_row();
Row<Job> sieve_row();
Row<Job> bitsets_row();

// For Row::obstacle; empty where there is none.
std::string area_obstacle(const Job& job, std::int64_t largest);

// Whether a network that suits the device is faster than `general`.
bool network_wins(const Device& device, const Job& job);

const Table<Job>& table();

struct Kernels {
  Choice<Job> first;
  // Where the first computes complete windows only, the one that does the others.
  std::optional<Choice<Job>> for_gaps;

  [[nodiscard]] std::unique_ptr<Launcher> make(const Runtime& runtime, const Job& job) const;
};

Kernels choose_kernels(const Runtime& runtime, const Job& job, Use use);

}  // namespace clsift::core::filter2d
