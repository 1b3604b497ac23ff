#include "clip/operation.hpp"

#include "pieces/large_integers.hpp"

namespace clsift::core::clip {
namespace {

const Job& checked_for(const Runtime& runtime, const Job& job) {
  const DType dtype = job.whole_input().array.dtype;
  runtime.device().require_type(working_type(dtype), concat("clip on ", name_of(dtype)));
  return job;
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  return forecast_from(runtime, table(), checked_for(runtime, job));
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  refuse_large_integers(runtime, *arrays[kInput], "clipping");
  const Choice<Job> choice =
      choose(runtime, table(), checked_for(runtime, job), job.variant, Use::call);
  return run_in_pieces(
      runtime, choice.names(), arrays, whole_rows(runtime.device(), job.whole_input().rows()),
      [&](Piece& piece) { piece.launcher = choice.make(runtime, on_piece(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  return plan_from(runtime, table(), checked_for(runtime, job));
}

}  // namespace clsift::core::clip
