#include "stats/operation.hpp"

#include "pieces/large_integers.hpp"

namespace clsift::core::stats {
namespace {

Choice<Job> choice_for(const Runtime& runtime, const Job& job, Use use) {
  runtime.device().require_type(job.output().dtype,
                                concat("stats on ", name_of(job.input().dtype)));
  return choose(runtime, table(), job, job.variant, use);
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  return choice_for(runtime, job, Use::plan).forecast(runtime, job);
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  if (const Estimator& estimator = estimator_of(job.statistic); !estimator.is_level)
    refuse_large_integers(runtime, *arrays[kInput], estimator.name);
  const Choice<Job> choice = choice_for(runtime, job, Use::call);
  return run_in_pieces(
      runtime, choice.names(), arrays, whole_rows(runtime.device(), job.input()),
      [&](Piece& piece) { piece.launcher = choice.make(runtime, on_piece(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  const Choice<Job> choice = choice_for(runtime, job, Use::plan);
  return {runtime, job.layouts, choice.make(runtime, job), choice.names(), table().job_class(job)};
}

}  // namespace clsift::core::stats
