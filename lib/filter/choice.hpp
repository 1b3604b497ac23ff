// Which kernel `auto` wants for a job, and whether a call should wait for it to compile.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

// For Table::preferred.
std::vector<std::string_view> preferred_kernels(const Device& device, const SlidingJob& job);

// Whether padding the signals costs more than going through a whole signal for each output.
bool is_mostly_padding(const SlidingJob& job);
// Cutting::effort, for signals of under two windows.
double effort_of_short_signals(const SlidingJob& job);

// Whether `general` compiles a further program for so many samples.
bool is_large(std::int64_t samples, const Settings& settings);

// For Row::suits_a_call, of a kernel that is compiled for each window and statistic.
bool network_repays(const Runtime& runtime, const SlidingJob& job, const Program& program);

// For Row::suits and Row::suits_a_call, of the kernels of `general` that take only some statistics.
// They are faster than the cursors and the wavelets, which take all, but are further programs.
bool has_many_outputs(const Device& device, const SlidingJob& job, const Settings& settings);
bool specialist_repays(const Runtime& runtime, const SlidingJob& job, const Settings& settings,
                       const Program& program);

}  // namespace clsift::core::filter
