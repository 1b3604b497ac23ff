#include <clsift/outliers.hpp>
#include <optional>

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

// Each row's noise level, which only the warning needs.
class NoiseLevels {
 public:
  explicit NoiseLevels(const io::Signals& input) {
    // Rows of no values have none, and a tiny file can hold any number of them.
    if (input.array.layout.size() == 0) return;
    const Layout layout(working_dtype(input.array.layout.dtype()), io::row_shape(input));
    memory_ = io::allocate(layout.bytes());
    scales_.emplace(memory_.data(), layout);
  }

  [[nodiscard]] const std::optional<View>& scales() const { return scales_; }
  void doubt(Job& job, Noise noise) const {
    if (scales_) doubt_noise(job, *scales_, noise);
  }

 private:
  io::Memory memory_;
  std::optional<View> scales_;
};

void mark(Job& job, const io::Signals& input, const OutliersOptions& options, bool is_mask) {
  const Layout& layout = input.array.layout;
  const View output = job.destination().allocate(
      is_mask ? DType::uint8 : working_dtype(layout.dtype()), layout.shape());
  const NoiseLevels levels(input);
  UnlistedOutliers<View> results{.scales = levels.scales()};
  (is_mask ? results.mask : results.cleaned) = output;
  job.compute([&](const Context& context) {
    return mark_outliers(context, input.array.view(), results, options);
  });
  levels.doubt(job, options.noise);
  doubt_next_axis(job, input.axis, layout);
  commit_by_sample(job.destination(), input, output);
}

void list(Job& job, const io::Signals& input, const OutliersOptions& options) {
  const DType working = working_dtype(input.array.layout.dtype());
  const bool has_scores = job.destination().is_text() && !options.events;
  HitList hits(input, options.events, has_scores ? std::optional(working) : std::nullopt);
  const NoiseLevels levels(input);
  job.compute([&](const Context& context) {
    return hits.fill([&] {
      return outliers(context, input.array.view(),
                      {.hits = hits.entries(), .scores = hits.scores(), .scales = levels.scales()},
                      options);
    });
  });
  levels.doubt(job, options.noise);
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
  const io::Signals input = job.read_input_for_working_type(true);
  options.baseline.axis = input.axis;
  const io::Memory ranges = options::read_ranges(arguments, input.array.times.get(),
                                                 job.read_options(), options.baseline);
  if (!input.array.is_table)
    options::require_plain_axis(arguments, input.array.layout, options.baseline.window);
  if (output == OutliersOutput::hits || options.events) return list(job, input, options);
  mark(job, input, options, output == OutliersOutput::mask);
}

}  // namespace clsift::program
