// The variant merge, for rows of any length.
#pragma once

#include <memory>
#include <vector>

#include "runtime/tuning/table.hpp"
#include "sort/job.hpp"

namespace clsift::core::sort {

std::vector<Parameter> merge_parameters();

// Whether a work-group holds so few of these interleaved rows that merge, which transposes them,
// beats a network that could take them whole.
bool gains_by_transposing(const Device& device, const Job& job);

// Whether there would be nothing to merge.
bool is_one_run(const Device& device, const Job& job, const Settings& settings);

std::unique_ptr<Launcher> make_merge_sort(const Runtime& runtime, const Job& job,
                                          const Settings& settings);

}  // namespace clsift::core::sort
