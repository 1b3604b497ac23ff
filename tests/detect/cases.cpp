#include "cases.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "reference/detect.hpp"
#include "reference/row.hpp"

namespace clsift::test {
namespace {

using Numbers = std::vector<Number>;

RowThresholds<ConstView> views_of(const DetectCase& job) {
  RowThresholds<ConstView> views;
  if (job.above) views.above = job.above->view();
  if (job.below) views.below = job.below->view();
  return views;
}

Report run_plan(const Context& context, const DetectCase& job, const DetectOptions& options,
                Array& output) {
  RowThresholds<Layout> layouts;
  if (job.above) layouts.above = job.above->layout();
  if (job.below) layouts.below = job.below->layout();
  const DetectPlan plan(context, job.input.layout(), output.layout(), options, layouts);

  std::vector<Buffer> buffers;
  const auto upload = [&](const Array& array) {
    return buffers.emplace_back(array.to_device(context)).at(array.origin());
  };
  const Buffer result = output.to_device(context);
  const Buffer total(context, sizeof(std::int64_t));
  const Buffer workspace(context, plan.workspace_bytes());
  const bool lists_hits = options.output == Output::hits;
  plan.enqueue(context.queue(),
               {.input = upload(job.input),
                .above = job.above ? upload(*job.above) : Mem{},
                .below = job.below ? upload(*job.below) : Mem{},
                .output = result.at(output.origin()),
                .total = lists_hits ? total.at(0) : Mem{}},
               workspace)
      .wait();
  output.from_device(result);
  std::array<std::uint64_t, 1> hits{};
  if (lists_hits) total.read(hits);
  return {.hits = hits[0]};
}

Extents shape_without_axis(const DetectCase& job) {
  Extents shape = job.input.layout().shape();
  shape.erase((job.options.axis < 0 ? shape.end() : shape.begin()) + job.options.axis);
  return shape;
}

}  // namespace

DetectCase random_case(Array input, int axis, const std::string& variant, Random& random) {
  Troubles troubles = Troubles::draw(random);
  if (variant == "max") troubles.nans = troubles.infinities = 0;
  fill_randomly(input, random, troubles);
  Numbers sorted = input.values();
  std::erase_if(sorted, [](Number value) { return value.is_nan(); });
  sorted.push_back(0);
  std::sort(sorted.begin(), sorted.end());

  const DType dtype = input.layout().dtype();
  DetectCase job{std::move(input),
                 {.axis = axis, .assume_finite = variant == "max", .variant = variant}};
  const double rate = random.one_of({0.0, 0.0005, 0.005, 0.05, 0.7});
  // Thresholds are values of the input, so that ties with them are common.
  const auto draw = [&](bool upper) {
    const auto rank =
        static_cast<std::size_t>(random.unit() * rate * static_cast<double>(sorted.size()));
    return sorted[upper ? sorted.size() - 1 - rank : rank];
  };
  for (const bool upper : {true, false}) {
    if (random.chance(0.7)) {
      (upper ? job.options.above : job.options.below) = static_cast<double>(draw(upper));
      continue;
    }
    Array by_row = Array::with_random_strides(dtype, shape_without_axis(job), random);
    for (std::int64_t row = 0; row < by_row.size(); ++row) by_row.set(row, draw(upper));
    (upper ? job.above : job.below) = std::move(by_row);
  }
  return job;
}

Report check_detect(const Context& context, const DetectCase& job, Route route, Random& random) {
  DetectOptions options = job.options;
  const std::int64_t rows = reference::row_count(job.input.layout(), options.axis);
  Numbers expected;
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto hits = reference::detect_row(job.input.view(), row, options, views_of(job));
    if (options.output != Output::hits) {
      expected.push_back(reference::summary(hits, options.output));
      continue;
    }
    for (const std::int64_t position : hits) {
      expected.push_back(row);
      expected.push_back(position);
    }
  }

  const std::int64_t total = options.output == Output::hits ? std::ssize(expected) / 2 : 0;
  Extents shape = random.chance(0.5) ? shape_without_axis(job) : Extents{rows};
  if (options.output == Output::hits) {
    shape = {random.one_of({total, total + 5, total + 5, random.between(0, total)}), 2};
  }
  Array output = Array::with_random_strides(output_dtype(options.output), shape, random);
  options.carry_flags = options.output == Output::any && random.chance(0.4);
  const double flagged = random.one_of({0.1, 0.9, 1.0});
  for (std::int64_t row = 0; options.carry_flags && row < rows; ++row) {
    output.set(row, random.chance(flagged) ? random.one_of({1, 255}) : 0);
    if (output.get(row) != 0) expected[row] = 1;
  }
  // Entries past the last hit stay as they are.
  expected.resize(output.size());
  if (options.output == Output::hits) {
    for (std::int64_t i = 2 * total; i < output.size(); ++i) expected[i] = output.get(i);
  }

  const Report report = route == Route::plan ? run_plan(context, job, options, output)
                                             : detect(context, job.input.view(), output.view(),
                                                      options, views_of(job));
  const Numbers actual = output.values();
  const auto first_wrong =
      std::mismatch(actual.begin(), actual.end(), expected.begin()).first - actual.begin();
  INFO(options.variant, ", type ", static_cast<int>(job.input.layout().dtype()), ", output ",
       static_cast<int>(options.output), ", ", rows, " rows, ", job.input.size(), " values, axis ",
       options.axis, ", route ", static_cast<int>(route), ", carry ", options.carry_flags);
  CHECK(first_wrong == output.size());
  CHECK(report.hits == total);
  CHECK(output.gaps_untouched());
  return report;
}

void check_all_outputs(const Context& context, DetectCase job, Route route, Random& random) {
  for (const Output output : kAllOutputs) {
    job.options.output = output;
    check_detect(context, job, route, random);
  }
}

}  // namespace clsift::test
