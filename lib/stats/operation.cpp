#include "stats/operation.hpp"

namespace clsift::core::stats {
namespace {

void require_type(const Device& device, const Job& job) {
  device.require_type(job.output().dtype, concat("stats on ", name_of(job.input().dtype)));
}

}  // namespace

Cutting whole_rows(const Device& device, const Rows& rows) {
  // Interleaved rows share their cache lines, and a CPU wants a vector of them for each core.
  const std::int64_t together = device.vector_cpu ? 16 * device.compute_units : 64;
  return {.rows = rows, .efficient_size = rows.interleaved() ? together : 1};
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  require_type(runtime.device(), job);
  const Choice<Job> choice = choose(runtime, table(), job, job.variant, Use::call);
  return run_in_pieces(
      runtime, choice.row->names, arrays, whole_rows(runtime.device(), job.input()),
      [&](Piece& piece) { piece.launcher = choice.make(runtime, on_piece(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  require_type(runtime.device(), job);
  return plan_from(runtime, table(), job);
}

}  // namespace clsift::core::stats
