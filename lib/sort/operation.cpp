#include "sort/operation.hpp"

namespace clsift::core::sort {

Forecast forecast(const Runtime& runtime, const Job& job) {
  return forecast_from(runtime, table(), job);
}

Outcome call(const Runtime& given, const Job& job, const HostArrays& arrays) {
  // Fewer interleaved rows than a cache line holds would read each line several times.
  constexpr std::int64_t kCacheLine = 64;
  Cutting cutting{.rows = job.keys(),
                  .efficient_size = job.keys().interleaved() ? kCacheLine / job.bytes(KEYS) : 1};
  if (job.keys().size() == 0) cutting.first_row = job.keys().count();
  // Rows that are sorted in place cannot be done twice, so another try goes on after them.
  return with_fitting_groups(given, [&](const Runtime& runtime) {
    const Choice<Job> choice = choose(runtime, table(), job, job.variant, Use::call);
    return run_in_pieces(runtime, choice.names(), arrays, cutting, [&](Piece& piece) {
      piece.launcher = choice.make(runtime, on_piece(job, piece));
      piece.on_done = [&](Piece& done) { cutting.first_row = done.block.end_row(); };
    });
  });
}

Plan plan(const Runtime& runtime, const Job& job) { return plan_from(runtime, table(), job); }

}  // namespace clsift::core::sort
