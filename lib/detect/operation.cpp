#include "detect/operation.hpp"

#include <algorithm>

#include "detect/excess.hpp"
#include "detect/limits.hpp"
#include "search/results.hpp"

namespace clsift::core::detect {
namespace {

// Rows that lie side by side stay together in a piece, up to this many, so that memory is read
// once, and in long sweeps.
constexpr std::int64_t kRowsAbreast = 4096;
// Fewer rows go abreast rather than cut them shorter than this.
constexpr std::int64_t kShortestSegment = 64;
// Without a list of hits to make, it runs at the speed of memory.
constexpr double kEffortOfASearch = 0.125;

Cutting cutting_of(const Job& job) {
  const Rows& input = job.input();
  const std::int64_t positions = std::max<std::int64_t>(input.length, 1);
  const bool has_no_result = job.output == Output::hits && input.length == 0;
  return {.rows = input,
          .least_piece = "one value",
          .axes = {CutAxis{positions, {}, std::min(positions, kShortestSegment)}},
          .abreast = input.interleaved() ? std::min(input.count(), kRowsAbreast) : 1,
          .first_row = has_no_result ? input.count() : 0,
          .effort = job.output == Output::hits ? 1 : kEffortOfASearch};
}

// One result a row, which pieces that hold only a segment of their rows add to one after the other.
class RowResults {
 public:
  RowResults(const Job& job, const HostArray& output) : job_(job), output_(output) {}

  // Gives a piece its output. False if no search could change that.
  bool serve(Piece& piece) {
    HostArray total = output_;
    static_cast<HostRows&>(total) = output_.block(piece.block);
    const bool is_known = piece.starts_rows ? job_.carry : piece.block.end_row() <= begun_rows_;
    const bool is_settled = is_known && all_settled(job_.output, total);
    if (piece.starts_rows && !is_settled) {
      total.role.is_read = job_.carry;
      piece.add(kOutput, total);
      piece.on_done = [this](Piece& done) { begun_rows_ = done.block.end_row(); };
      return true;
    }
    // The piece's own start with the settled rows, so that those are not searched again.
    HostArray own = new_array(total.rows.packed(), total.role);
    own.role.is_read = true;
    if (is_known && job_.output != Output::count) {
      copy_elements(total, own);
    } else {
      clear_results(job_.output, own);
    }
    if (!is_settled) piece.add(kOutput, own);
    // Where all are settled, this still makes each of the caller's flags exactly 1.
    piece.on_done = [this, own, total](Piece& done) {
      add_results(job_.output, own, done.box[0].begin, total);
      begun_rows_ = std::max(begun_rows_, done.block.end_row());
    };
    return !is_settled;
  }

 private:
  const Job& job_;
  const HostArray& output_;
  std::int64_t begun_rows_ = 0;  // Those whose first piece is done.
};

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  runtime.device().require_type(job.input().dtype, "detect on this input");
  return forecast_from(runtime, table(), job);
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  runtime.device().require_type(job.input().dtype, "detect on this input");
  check_thresholds(arrays);
  const auto choice = choose(runtime, table(), job, job.variant, Use::call);
  HitCollector hits(*arrays[kOutput], kOutput, kTotal);
  if (job.merge_gap) {
    hits.join_events(*job.merge_gap, [&](Piece&, std::span<const Hit> batch) {
      return excesses_of(job, arrays, batch);
    });
  }
  RowResults results(job, *arrays[kOutput]);
  Outcome outcome =
      run_in_pieces(runtime, choice.names(), arrays, cutting_of(job), [&](Piece& piece) {
        if (job.output == Output::hits) {
          hits.serve(piece, piece.layouts[kInput]->size());
        } else if (!results.serve(piece)) {
          return;
        }
        if (job.has_row_thresholds()) piece.add(kAbove, limits_of(job, arrays, piece.block));
        Job part = on_piece(job, piece);
        part.limits_are_ready = true;
        part.carry = job.carry || (!piece.starts_rows && job.output != Output::hits);
        piece.launcher = choice.make(runtime, part);
      });
  outcome.hits = hits.total();
  return outcome;
}

Plan plan(const Runtime& runtime, const Job& job) {
  require_plannable(job.merge_gap);
  return plan_from(runtime, table(), job);
}

}  // namespace clsift::core::detect
