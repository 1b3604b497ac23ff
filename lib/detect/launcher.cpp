#include "detect/launcher.hpp"

#include <optional>

#include "detect/hit_lister.hpp"
#include "detect/limits.hpp"

namespace clsift::core::detect {
namespace {

bool makes_row_limits(const Job& job) { return job.has_row_thresholds() && !job.limits_are_ready; }

std::int64_t row_limit_bytes(const Job& job) {
  return makes_row_limits(job) ? job.input().count() * 2 * bytes_of(job.input().dtype) : 0;
}

Kernel row_limits_kernel(const Runtime& runtime, const Job& job) {
  const Device& device = runtime.device();
  const DType above = job.above() ? job.above()->dtype : job.input().dtype;
  const DType below = job.below() ? job.below()->dtype : job.input().dtype;
  device.require_type(above, "the array above");
  device.require_type(below, "the array below");
  const std::int64_t group = device.group_size(256);
  return Program(runtime, "detect/row_limits.cl",
                 value_defines(job.input().dtype, 1, true, false)
                     .set("ABOVE", kernel_type(above))
                     .set("ABOVE_IS_FLOAT", is_float(above))
                     .set("BELOW", kernel_type(below))
                     .set("BELOW_IS_FLOAT", is_float(below))
                     .set("GROUP_SIZE", group))
      .kernel("row_limits", group);
}

class DetectLauncher : public HitLauncher {
 public:
  DetectLauncher(const Runtime& runtime, const Job& job, const std::string& file,
                 const Geometry& geometry)
      : job_(job),
        geometry_(geometry),
        shared_limits_(make_limits(job.input().dtype, job.shared)),
        result_(job.output == Output::hits ? shared::Rows{} : job.result().for_kernel()),
        search_(search_program(runtime, job, file, geometry).kernel("search", geometry.group)),
        combiner_(runtime, geometry.split.segments) {
    const bool has_tallies = job.output == Output::hits || geometry.split.segments > 1;
    row_limits_ = workspace_.add(row_limit_bytes(job));
    tallies_ = workspace_.add(has_tallies ? geometry.split.units() * kTallyBytes : 0);
    if (makes_row_limits(job)) make_row_limits_ = row_limits_kernel(runtime, job);
    if (job.output == Output::hits) lister_.emplace(runtime, job, geometry, workspace_);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const SearchArguments arguments = arguments_for(buffers, workspace);
    enqueue_row_limits(chain, buffers, arguments.row_limits);
    enqueue_search(chain, arguments, buffers[kOutput]);
    if (!lister_)
      return combiner_.enqueue(chain, geometry_.split, arguments.tallies, buffers[kOutput],
                               result_);
    lister_->enqueue_numbering(chain, arguments.tallies, buffers[kTotal], workspace);
    list_hits(chain, buffers, workspace, 0);
  }

  void list_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                 std::int64_t listed) const override {
    lister_->enqueue_listing(chain, arguments_for(buffers, workspace), buffers[kOutput], workspace,
                             listed);
  }

 private:
  [[nodiscard]] SearchArguments arguments_for(const Buffers& buffers, DeviceMem workspace) const {
    return {buffers[kInput], shared_limits_, job_.has_row_thresholds() ? 1 : 0,
            job_.limits_are_ready ? buffers[kAbove] : workspace + row_limits_,
            workspace + tallies_};
  }

  void enqueue_row_limits(Chain& chain, const Buffers& buffers, DeviceMem limits) const {
    if (!make_row_limits_) return;
    const std::int64_t rows = geometry_.split.lines;
    chain.launch(*make_row_limits_, ceil_div(rows, make_row_limits_->group_size), rows,
                 shared_limits_, buffers[kAbove],
                 job_.above() ? job_.above()->for_kernel() : shared::Rows{}, buffers[kBelow],
                 job_.below() ? job_.below()->for_kernel() : shared::Rows{}, limits);
  }

  void enqueue_search(Chain& chain, const SearchArguments& arguments, DeviceMem output) const {
    const auto launch = [&](const auto&... abreast) {
      chain.launch(search_, geometry_.groups(), geometry_.split, abreast..., arguments.input,
                   geometry_.rows, geometry_.numbers, arguments.shared_limits,
                   arguments.has_row_limits, arguments.row_limits, arguments.tallies, output,
                   result_);
    };
    geometry_.abreast ? launch(*geometry_.abreast) : launch();
  }

  Job job_;
  Geometry geometry_;
  shared::SharedLimits shared_limits_;
  shared::Rows result_;
  Kernel search_;
  Combiner combiner_;
  std::int64_t row_limits_ = 0;
  std::int64_t tallies_ = 0;
  std::optional<Kernel> make_row_limits_;
  std::optional<HitLister> lister_;
};

}  // namespace

Program search_program(const Runtime& runtime, const Job& job, const std::string& file,
                       const Geometry& geometry) {
  runtime.device().require_type(job.input().dtype, "detect on this input");
  Defines defines =
      value_defines(job.input().dtype, geometry.lanes, job.is_two_sided, geometry.is_flat)
          .set("ACROSS", geometry.abreast.has_value())
          .set("TEAMWORK", geometry.teamwork)
          .set("BURST", geometry.burst)
          .set("GROUP_SIZE", geometry.group);
  if (geometry.has_many_whole_rows()) {
    defines.hint("WHOLE_ROWS_OUTPUT", static_cast<int>(job.output))
        .hint("WHOLE_ROWS_CARRY", job.carry);
    if (geometry.abreast) defines.hint("WHOLE_ROWS_FOLD", geometry.abreast->fold);
  }
  return {runtime, file, defines};
}

std::unique_ptr<HitLauncher> make_launcher(const Runtime& runtime, const Job& job,
                                           const std::string& file, const Geometry& geometry) {
  return std::make_unique<DetectLauncher>(runtime, job, file, geometry);
}

}  // namespace clsift::core::detect
