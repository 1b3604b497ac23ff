#include "outcome.hpp"

#include <doctest/doctest.h>

#include "reference/outliers.hpp"

namespace clsift::test {
namespace {

Array strided(DType dtype, const Extents& shape, std::uint64_t seed) {
  Random random(seed);
  return Array::with_random_strides(dtype, shape, random);
}

Array one_a_row(const Array& input, int axis, std::uint64_t seed) {
  Extents shape = input.layout().shape();
  shape.erase(shape.begin() + (axis < 0 ? axis + std::ssize(shape) : axis));
  return strided(working_dtype(input.layout().dtype()), shape, seed);
}

}  // namespace

Outcome::Outcome(const Array& input, const OutliersOptions& options, std::int64_t capacity)
    : hits(strided(DType::int64, {capacity, 2}, capacity)),
      scores(strided(working_dtype(input.layout().dtype()), {capacity}, capacity + 1)),
      centers(one_a_row(input, options.baseline.axis, capacity + 2)),
      scales(one_a_row(input, options.baseline.axis, capacity + 3)) {}

OutliersResults<View> Outcome::views() {
  return {hits.view(), scores.view(), centers.view(), scales.view()};
}

OutliersResults<Layout> Outcome::layouts() const {
  return {hits.layout(), scores.layout(), centers.layout(), scales.layout()};
}

void Outcome::check(const Array& input, const OutliersOptions& options, std::int64_t total) const {
  REQUIRE(total <= scores.size());
  std::int64_t hit = 0;
  for (std::int64_t row = 0; row < centers.size(); ++row) {
    reference::RowOutliers computed{{}, centers.get(row), scales.get(row), std::vector<Number>{}};
    for (; hit < total && hits.get(2 * hit) == row; ++hit) {
      computed.positions.push_back(static_cast<std::int64_t>(hits.get(2 * hit + 1)));
      computed.scores->push_back(scores.get(hit));
    }
    INFO("row ", row, ", m ", computed.center, ", s ", computed.scale);
    REQUIRE(reference::outliers_fault(input.view(), row, options, computed) == "");
  }
  CHECK(hit == total);
  for (const Array* array : {&hits, &scores, &centers, &scales}) CHECK(array->gaps_untouched());
}

Report check_outliers(const Context& context, const Array& input, const OutliersOptions& options) {
  Outcome outcome(input, options, input.size());
  Report report = outliers(context, input.view(), outcome.views(), options);
  outcome.check(input, options, static_cast<std::int64_t>(report.hits));
  return report;
}

}  // namespace clsift::test
