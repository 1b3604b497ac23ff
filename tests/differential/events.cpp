#include "events.hpp"

#include <algorithm>
#include <cmath>

#include "reference/detect.hpp"
#include "reference/events.hpp"
#include "reference/row.hpp"

namespace clsift::test {
namespace {

double threshold_of(const Threshold& shared, const std::optional<Array>& by_row, std::int64_t row,
                    double otherwise) {
  return static_cast<double>(by_row ? by_row->get(row)
                                    : reference::number_of(shared).value_or(otherwise));
}

}  // namespace

DetectCase random_events_case(Array input, int axis, Random& random) {
  const double unusual = random.one_of({0.02, 0.3, 1.0});
  for (std::int64_t i = 0; i < input.size(); ++i)
    input.set(i, random.chance(unusual) ? random.between(0, 20) : 10);
  const auto draw = [&](double least) {
    return least + static_cast<double>(random.between(0, 12)) / 2;
  };
  const std::int64_t rows = reference::row_count(input.layout(), axis);
  DetectCase job{std::move(input),
                 {.output = Output::events,
                  .axis = axis,
                  .merge_gap = random.one_of<std::int64_t>({0, 1, 7, 200, INT64_MAX})}};
  const int sides = static_cast<int>(random.between(1, 3));
  if (sides % 2 == 1) job.options.above = draw(9);
  if (sides > 1) job.options.below = draw(5);
  if (sides == 3 && random.chance(0.5)) {
    job.options.above = {};
    job.above.emplace(DType::float32, Extents{rows});
    for (std::int64_t row = 0; row < rows; ++row) job.above->set(row, draw(9));
  }
  return job;
}

std::vector<Number> expected_events(const DetectCase& job) {
  std::vector<Number> entries;
  const DetectOptions& options = job.options;
  for (std::int64_t row = 0; row < reference::row_count(job.input.layout(), options.axis); ++row) {
    const double above = threshold_of(options.above, job.above, row, HUGE_VAL);
    const double below = threshold_of(options.below, job.below, row, -HUGE_VAL);
    const reference::Row values(job.input.view(), options.axis, row);
    std::vector<std::int64_t> positions;
    std::vector<double> excesses;
    for (std::int64_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<double>(values[i]);
      if (value <= above && value >= below) continue;
      positions.push_back(i);
      excesses.push_back(std::max(value - above, below - value));
    }
    reference::append_events(entries, row, positions, excesses, options.merge_gap);
  }
  return entries;
}

}  // namespace clsift::test
