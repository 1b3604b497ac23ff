#include "reference/detect.hpp"

#include <cmath>

#include "reference/row.hpp"

namespace clsift::reference {
namespace {

Number threshold_for(DType input, const Threshold& single, const std::optional<ConstView>& by_row,
                     std::int64_t row, Number if_none) {
  const Number given = by_row ? element(*by_row, row) : number_of(single).value_or(if_none);
  if (input == DType::float32) return static_cast<float>(given);
  if (input == DType::float64) return static_cast<double>(given);
  return given;
}

}  // namespace

std::optional<Number> number_of(const Threshold& threshold) {
  const clsift_scalar scalar = threshold.get();
  switch (scalar.dtype) {
    case CLSIFT_FLOAT64: return scalar.value.float64;
    case CLSIFT_INT64: return scalar.value.int64;
    case CLSIFT_UINT64: return scalar.value.uint64;
    default: return std::nullopt;
  }
}

std::vector<std::int64_t> detect_row(const ConstView& input, std::int64_t row,
                                     const DetectOptions& options,
                                     const RowThresholds<ConstView>& by_row) {
  const Row values(input, options.axis, row);
  const Number above = threshold_for(values.dtype(), options.above, by_row.above, row, HUGE_VAL);
  const Number below = threshold_for(values.dtype(), options.below, by_row.below, row, -HUGE_VAL);
  std::vector<std::int64_t> hits;
  for (std::int64_t position = 0; position < values.size(); ++position) {
    const Number value = values[position];
    if (value > above || value < below) hits.push_back(position);
  }
  return hits;
}

std::int64_t summary(const std::vector<std::int64_t>& hits, Output output) {
  if (output == Output::any) return hits.empty() ? 0 : 1;
  if (output == Output::first) return hits.empty() ? -1 : hits.front();
  return std::ssize(hits);
}

}  // namespace clsift::reference
