// The kernels of clip: cl_kernels/clip/sort.cl in each way to sort, and then the mask.
#include "clip/operation.hpp"
#include "runtime/launching/sweep.hpp"
#include "sorted/ways.hpp"

namespace clsift::core::clip {
namespace {

// Results that are each one line need no division to find a row's place.
shared::ResultRows result_rows(const Layouts& layouts, const Rows& input) {
  const auto results = std::span(layouts).subspan(kMean, shared::ROW_RESULTS);
  const bool are_lines = std::ranges::all_of(
      results, [](const auto& rows) { return !rows || rows->for_kernel().dims <= 1; });
  shared::ResultRows all{.dims = are_lines ? 1 : input.batch_dims, .sizes = {}, .strides = {}};
  for (int d = 0; d < input.batch_dims; ++d) all.sizes[d] = input.extent(d + 1);
  for (std::size_t result = 0; result < results.size(); ++result) {
    const std::optional<Rows>& rows = results[result];
    for (int d = 0; rows && d < all.dims; ++d)
      all.strides[result * shared::MAX_BATCH_DIMS + d] =
          are_lines ? rows->for_kernel().strides[0] : rows->stride(d + 1);
  }
  return all;
}

class ClipLauncher : public Launcher {
 public:
  ClipLauncher(const Runtime& runtime, Job job, const sorted::Source& source,
               const Program& program)
      : source_(source),
        clipping_(job.clipping),
        clip_(program.kernel("clip_rows", source.group_size)) {
    workspace_.add(source.workspace_bytes);
    if (job.layouts[kMask]) prepare_mask(runtime, job);
    result_rows_ = result_rows(job.layouts, job.whole_input().rows());
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const DeviceMem lows = lows_at_ ? workspace + *lows_at_ : buffers[kLow];
    const DeviceMem highs = highs_at_ ? workspace + *highs_at_ : buffers[kHigh];
    source_.launch(chain, clip_, buffers[kInput], workspace, clipping_, result_rows_,
                   buffers[kMean], buffers[kMedian], buffers[kStd], buffers[kCount], lows, highs);
    if (!mask_) return;
    const auto& [input, low_rows, high_rows, mask_rows] = swept_;
    sweep(chain, *mask_, input, buffers[kInput], input, lows, low_rows, highs, high_rows,
          buffers[kMask], mask_rows);
  }

 private:
  // The mask needs the least and the greatest survivors, so the job gains those that it lacks.
  void prepare_mask(const Runtime& runtime, Job& job) {
    const WholeRows input = job.whole_input();
    const Rows by_row =
        input.rows().with_length(1).with_dtype(working_type(input.array.dtype)).row_by_row();
    for (const int array : {kLow, kHigh}) {
      if (job.layouts[array]) continue;
      job.layouts[array] = by_row;
      (array == kLow ? lows_at_ : highs_at_) = workspace_.add(by_row.bytes());
    }
    swept_ = {input.array, input.spread(*job.layouts[kLow]), input.spread(*job.layouts[kHigh]),
              *job.layouts[kMask]};
    turn_along_memory(swept_);
    mask_ = sweep_kernel(runtime, "clip/mask.cl", input.array.dtype, "mask_values");
  }

  sorted::Source source_;
  shared::Clipping clipping_;
  shared::ResultRows result_rows_{};
  Kernel clip_;
  std::optional<Kernel> mask_;
  std::array<Rows, 4> swept_{};
  std::optional<std::int64_t> lows_at_;
  std::optional<std::int64_t> highs_at_;
};

}  // namespace

const Table<Job>& table() {
  static const sorted::Asker<Job> asker{
      {},
      [](const Job&) { return 4.0; },
      [](const Runtime& runtime, const Job&, const Defines& defines) {
        return Program(runtime, "clip/sort.cl", defines);
      },
      [](const Runtime& runtime, const Job& job, const sorted::Source& source,
         const Program& program) -> std::unique_ptr<Launcher> {
        return std::make_unique<ClipLauncher>(runtime, job, source, program);
      }};
  static const Table<Job> table{
      "clip", {sorted::variant()}, sorted::with_entries({}, asker), [](const Job& job) {
        return sorted::job_class(job.whole_input().rows());
      }};
  return table;
}

}  // namespace clsift::core::clip
