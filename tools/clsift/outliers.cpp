#include <clsift/outliers.hpp>
#include <vector>

#include "columns.hpp"
#include "commands.hpp"
#include "doubts.hpp"
#include "hit_list.hpp"
#include "options/axes.hpp"
#include "options/operations.hpp"
#include "options/times.hpp"

namespace clsift::program {
namespace {

using options::OutliersOutput;

// The results of one value a row, which only the warnings need.
class RowResults : public UnlistedOutliers<View> {
 public:
  RowResults(const Job& job, const io::Signals& input, Noise noise) {
    // Rows of no values have no noise level, and a tiny file can hold any number of them.
    if (input.array.layout.size() == 0) return;
    const auto by_row = [&](DType dtype) {
      const Layout layout(dtype, io::row_shape(input));
      return View(memory_.emplace_back(io::allocate(layout.bytes())).data(), layout);
    };
    const DType working = working_dtype(input.array.layout.dtype());
    scales = by_row(working);
    if (noise != Noise::difference) difference_scales = by_row(working);
    if (may_spread_nans(job, input)) counts = by_row(DType::int64);
  }

  void warn(Job& job, const io::Signals& input, const FilterOptions& baseline) const {
    const std::int64_t lost = baseline.edge == Edge::valid ? baseline.window - 1 : 0;
    if (counts)
      doubt_baselines(job, input, *counts, input.array.layout.shape().at(input.axis) - lost);
    if (scales) doubt_noise(job, *scales, difference_scales);
  }

 private:
  std::vector<io::Memory> memory_;
};

void mark(Job& job, const io::Signals& input, const OutliersOptions& options, bool is_mask) {
  const Layout& layout = input.array.layout;
  const View output = job.destination().allocate(
      is_mask ? DType::uint8 : working_dtype(layout.dtype()), layout.shape());
  RowResults results(job, input, options.noise);
  (is_mask ? results.mask : results.cleaned) = output;
  job.compute([&](const Context& context) {
    return mark_outliers(context, input.array.view(), results, options);
  });
  results.warn(job, input, options.baseline);
  doubt_next_axis(job, input.axis, layout);
  commit_by_sample(job.destination(), input, output);
}

void list(Job& job, const io::Signals& input, const OutliersOptions& options) {
  const DType working = working_dtype(input.array.layout.dtype());
  const bool has_scores = job.destination().is_text() && !options.events;
  HitList hits(input, options.events, has_scores ? std::optional(working) : std::nullopt);
  const RowResults by_row(job, input, options.noise);
  job.compute([&](const Context& context) {
    return hits.fill([&] {
      return outliers(context, input.array.view(),
                      {.hits = hits.entries(),
                       .scores = hits.scores(),
                       .scales = by_row.scales,
                       .difference_scales = by_row.difference_scales,
                       .counts = by_row.counts},
                      options);
    });
  });
  by_row.warn(job, input, options.baseline);
  if (!has_scores) return hits.write(job.destination());

  const View scores = *hits.scores();
  const Layout starts = io::row_starts(input);
  const std::int64_t step = input.array.layout.strides().at(static_cast<std::size_t>(input.axis));
  hits.write(job.destination(), {"value", "score"}, [&](io::TableWriter& table, std::int64_t hit) {
    table.cell(starts.dtype(), input.array.memory.data(),
               io::element_offset(starts, hits.row(hit)) + hits.position(hit) * step);
    table.cell(working, scores.data(), hit);
  });
}

}  // namespace

void run_outliers(const options::Arguments& arguments) {
  OutliersOptions options = options::outliers_options(arguments);
  const OutliersOutput output = options::outliers_output(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type();
  options.baseline.axis = input.axis;
  const io::Memory ranges = options::read_ranges(arguments, input.array.times.get(),
                                                 job.read_options(), options.baseline);
  if (!input.array.is_table)
    options::require_plain_axis(arguments, input.array.layout, options.baseline.window);
  if (output == OutliersOutput::hits || options.events) return list(job, input, options);
  mark(job, input, options, output == OutliersOutput::mask);
}

}  // namespace clsift::program
