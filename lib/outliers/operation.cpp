#include "outliers/operation.hpp"

namespace clsift::core::outliers {

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  const Steps steps = choose_steps(runtime, job, Use::call);
  const std::optional<HostArray>& scores = arrays[kScores];
  detect::HitCollector hits(
      *arrays[kHits], kHits, kTotal, [&](Piece& piece, std::int64_t at, std::int64_t count) {
        if (!scores) return;
        const HostArray batch = new_array(Rows::dense(scores->rows.dtype, count, 1), scores->role);
        piece.fetch(kScores, batch.data, batch.rows.bytes());
        copy_elements(batch, scores->block({at, count, {at}, {count}}));
      });
  Cutting cutting = stats::whole_rows(runtime.device(), job.input());
  if (job.input().length == 0 && !arrays[kCenters] && !arrays[kScales])
    cutting.first_row = job.input().count();
  Outcome outcome =
      run_in_pieces(runtime, steps.filter.first.row->names, arrays, cutting, [&](Piece& piece) {
        hits.serve(piece, piece.block.count * job.whole_baseline.output().length);
        if (scores)
          piece.add_on_device(kScores,
                              Rows::dense(scores->rows.dtype, piece.layouts[kHits]->count(), 1));
        piece.launcher = make_launcher(runtime, steps, on_piece(job, piece));
      });
  outcome.hits = hits.total();
  return outcome;
}

Plan plan(const Runtime& runtime, const Job& job) {
  const Steps steps = choose_steps(runtime, job, Use::plan);
  return {runtime, job.layouts, make_launcher(runtime, steps, job), steps.filter.first.row->names,
          filter::table().job_class(job.baseline().sliding())};
}

}  // namespace clsift::core::outliers
