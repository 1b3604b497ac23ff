#include "reference/detect.hpp"

#include <limits>

#include "reference/row.hpp"

namespace clsift::reference {
namespace {

constexpr long double kInfinity = std::numeric_limits<long double>::infinity();

long double given_threshold(const Threshold& single, const std::optional<ConstView>& by_row,
                            std::int64_t row, long double if_none) {
  if (by_row) return element(*by_row, row);
  const clsift_scalar scalar = single.get();
  switch (scalar.dtype) {
    case CLSIFT_FLOAT64: return scalar.value.float64;
    case CLSIFT_INT64: return static_cast<long double>(scalar.value.int64);
    case CLSIFT_UINT64: return static_cast<long double>(scalar.value.uint64);
    default: return if_none;
  }
}

long double rounded_for(DType input, long double threshold) {
  if (input == DType::float32) return static_cast<float>(threshold);
  if (input == DType::float64) return static_cast<double>(threshold);
  return threshold;
}

}  // namespace

std::vector<std::int64_t> detect_row(const ConstView& input, std::int64_t row,
                                     const DetectOptions& options,
                                     const RowThresholds<ConstView>& by_row) {
  const Row values(input, options.axis, row);
  const long double above =
      rounded_for(values.dtype(), given_threshold(options.above, by_row.above, row, kInfinity));
  const long double below =
      rounded_for(values.dtype(), given_threshold(options.below, by_row.below, row, -kInfinity));
  std::vector<std::int64_t> hits;
  for (std::int64_t position = 0; position < values.size(); ++position) {
    const long double value = values[position];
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
