#include "stats/operation.hpp"

#include "pieces/large_integers.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/launching/by_planes.hpp"

namespace clsift::core::stats {
namespace {

Choice<Job> choice_for(const Runtime& runtime, const Job& job, Use use) {
  runtime.device().require_type(job.output().dtype,
                                concat("stats on ", name_of(job.input().dtype)));
  return choose(runtime, table(), job.of_plane(0), job.variant, use);
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Choice<Job>& choice,
                                        const Job& job) {
  if (job.quantiles.empty()) return choice.make(runtime, job);
  return std::make_unique<ByPlanes>(
      job.quantiles.size(), kOutput, plane_stride(job.output()) * job.key_bytes(),
      [&](std::size_t plane) { return choice.make(runtime, job.of_plane(plane)); });
}

}  // namespace

Cutting whole_rows(const Device& device, const Rows& rows) {
  // Interleaved rows share their cache lines, and a CPU wants a vector of them for each core.
  const std::int64_t together = device.vector_cpu ? 16 * device.compute_units : 64;
  return {.rows = rows, .efficient_size = rows.interleaved() ? together : 1};
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  if (job.statistic.kind == shared::MAD) refuse_large_integers(runtime, *arrays[kInput], "the MAD");
  const Choice<Job> choice = choice_for(runtime, job, Use::call);
  return run_in_pieces(
      runtime, choice.names(), arrays, whole_rows(runtime.device(), job.input()),
      [&](Piece& piece) { piece.launcher = make_launcher(runtime, choice, on_piece(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  const Choice<Job> choice = choice_for(runtime, job, Use::plan);
  return {runtime, job.layouts, make_launcher(runtime, choice, job), choice.names(),
          table().job_class(job)};
}

}  // namespace clsift::core::stats
