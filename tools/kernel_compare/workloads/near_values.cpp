#include "kernel_compare/workloads/near_values.hpp"

#include <fmt/core.h>

#include "kernel_compare/parallel.hpp"

namespace clsift::compare {

void NearValues::add_planes(std::size_t planes, const Layout& output) {
  const std::vector<Place> first = places;
  for (std::size_t plane = 1; plane < planes; ++plane) {
    const std::int64_t start = output.strides()[0] * static_cast<std::int64_t>(plane);
    for (const Place& place : first)
      places.push_back({place.row, place.position, start + place.offset, plane});
  }
}

void NearValues::compute(const std::function<reference::Expected(const Place&)>& expected_at) {
  values_.resize(places.size());
  parallel_for(std::ssize(places), [&](std::int64_t i) { values_[i] = expected_at(places[i]); });
}

Check NearValues::check(DType dtype, const Fetch& fetch, bool allows_plain_means) const {
  std::vector<std::int64_t> offsets;
  for (const Place& place : places) offsets.push_back(place.offset);
  const auto bits = fetch(0, offsets);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double found = value_of(bits[i], dtype);
    reference::Expected expected = values_[i];
    if (allows_plain_means) expected.tolerance += expected.plain_mean_error;
    if (expected.accepts(found)) continue;
    return {std::ssize(places),
            fmt::format("result {} of row {} is {}; the reference has {}", places[i].position,
                        places[i].row, found, expected.value),
            places[i].row};
  }
  return {std::ssize(places)};
}

}  // namespace clsift::compare
