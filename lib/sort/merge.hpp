// The variant merge, for rows of any length.
#pragma once

#include <memory>
#include <vector>

#include "runtime/tuning/variant.hpp"
#include "sort/job.hpp"

namespace clsift::core {

std::vector<Parameter> merge_parameters();

// Whether a work-group holds so few of these interleaved rows that merge, which transposes them,
// beats a network that could take them whole.
bool gains_by_transposing(const Device& device, const SortJob& job);

std::unique_ptr<Launcher<SortMemory>> make_merge_sort(Runtime& runtime, const SortJob& job,
                                                      const Settings& settings);

}  // namespace clsift::core
