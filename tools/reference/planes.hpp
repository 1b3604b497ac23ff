// Takes a job of several quantiles apart.
#pragma once

#include <clsift/array.hpp>
#include <clsift/statistic.hpp>
#include <cstddef>

namespace clsift::reference {

// These three also take a job without quantiles, as its only plane.
template <class Options>
std::size_t plane_count(const Options& options) {
  return options.quantiles.empty() ? 1 : options.quantiles.size();
}

template <class Options>
Options options_of_plane(Options options, std::size_t plane) {
  if (!options.quantiles.empty()) options.statistic = Quantile{options.quantiles.at(plane)};
  options.quantiles.clear();
  return options;
}

template <class Options>
ConstView plane_of(const ConstView& output, const Options& options, std::size_t plane) {
  if (options.quantiles.empty()) return output;
  const clsift_layout& all = output.get()->layout;
  const DType dtype = output.layout().dtype();
  const auto bytes = all.strides[0] * static_cast<std::int64_t>(plane * size_of(dtype));
  return {static_cast<const std::byte*>(output.data()) + bytes,
          Layout(dtype, std::vector(all.shape + 1, all.shape + all.ndim),
                 std::vector(all.strides + 1, all.strides + all.ndim))};
}

}  // namespace clsift::reference
