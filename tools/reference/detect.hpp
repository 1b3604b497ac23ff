// detect, one row at a time.
#pragma once

#include <clsift/detect.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "reference/number.hpp"

namespace clsift::reference {

std::optional<Number> number_of(const Threshold& threshold);

// The positions of the hits in one row, in order. Carried flags are the caller's matter.
std::vector<std::int64_t> detect_row(const ConstView& input, std::int64_t row,
                                     const DetectOptions& options,
                                     const RowThresholds<ConstView>& by_row = {});

// What Output::any, count or first makes of such a list.
std::int64_t summary(const std::vector<std::int64_t>& hits, Output output);

}  // namespace clsift::reference
