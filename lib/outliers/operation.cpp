#include "outliers/operation.hpp"

#include <cmath>

#include "detect/limits.hpp"
#include "pieces/large_integers.hpp"

namespace clsift::core::outliers {
namespace {

// Of the hits that the piece's list holds just now.
HostArray fetch_by_hit(Piece& piece, int array, std::int64_t count) {
  const HostArray batch =
      new_array(Rows::dense(piece.layouts[array]->dtype, count, 1), Job::kRoles[array]);
  piece.fetch(array, batch.data, batch.rows.bytes());
  return batch;
}

std::vector<detect::Strength> weigh(Piece& piece, std::span<const detect::Hit> hits) {
  const HostArray deviations = fetch_by_hit(piece, kDeviations, std::ssize(hits));
  std::vector<detect::Strength> strengths;
  for (std::int64_t hit = 0; hit < std::ssize(hits); ++hit)
    strengths.emplace_back(std::abs(std::get<double>(detect::number_at(deviations, hit, 0))), 0);
  return strengths;
}

// A row without values still has these.
bool has_results_by_row(const Job& job) {
  return job.has(kCenters) || job.has(kScales) || job.has(kDifferenceScales) || job.has(kCounts);
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  // The MAD of the residuals and the median of the steps take so many selections.
  constexpr double kSelections = 3;
  const Steps steps = choose_steps(runtime, job, Use::plan);
  Forecast all =
      steps.of_differences.forecast(runtime, job.statistic_of(job.differences(), CLSIFT_MEDIAN));
  all.seconds *= kSelections;
  all += steps.baseline.forecast(runtime, job.baseline().sliding());
  if (steps.window_mads) all += steps.window_mads->forecast(runtime, job.window_mads().sliding());
  return all;
}

Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays) {
  refuse_large_integers(runtime, *arrays[kInput], "outliers");
  if (const auto& ranges = job.whole_baseline.ranges) ranges->add_to(arrays, kRanges);
  const Steps steps = choose_steps(runtime, job, Use::call);
  const auto deliver = [&](Piece& piece, std::int64_t at, std::int64_t count) {
    for (const int array : {kScores, kDeviations}) {
      if (job.has(array))
        copy_elements(fetch_by_hit(piece, array, count),
                      arrays[array]->block({at, count, {at}, {count}}));
    }
  };
  detect::HitCollector hits(arrays[kHits].value_or(HostArray{}), kHits, kTotal, deliver);
  if (job.merge_gap) hits.join_events(*job.merge_gap, weigh);

  const Rows residuals = job.residuals();
  Cutting cutting = whole_rows(runtime.device(), job.input());
  if (job.input().length == 0 && !has_results_by_row(job)) cutting.first_row = job.input().count();
  Outcome outcome =
      run_in_pieces(runtime, steps.baseline.names(), arrays, cutting, [&](Piece& piece) {
        if (job.has(kHits)) hits.serve(piece, piece.block.count * residuals.length);
        for (const int array : {kScores, kDeviations}) {
          if (job.has(array) || (array == kDeviations && job.merge_gap))
            piece.add_on_device(array,
                                Rows::dense(residuals.dtype, piece.layouts[kHits]->count(), 1));
        }
        piece.launcher = make_launcher(runtime, steps, on_piece(job, piece));
      });
  outcome.hits = hits.total();
  return outcome;
}

Plan plan(const Runtime& runtime, const Job& job) {
  detect::require_plannable(job.merge_gap);
  const Steps steps = choose_steps(runtime, job, Use::plan);
  std::unique_ptr<Launcher> launcher = make_launcher(runtime, steps, job);
  if (const auto& ranges = job.whole_baseline.ranges)
    launcher = ranges->bound_to(runtime, std::move(launcher), kRanges);
  return {runtime, job.layouts, std::move(launcher), steps.baseline.names(),
          filter::table().job_class(job.baseline().sliding())};
}

}  // namespace clsift::core::outliers
