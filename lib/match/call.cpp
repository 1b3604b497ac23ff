// match on host memory. It indexes some of the rows at a time, and sends all queries past them.
#include <algorithm>

#include "match/operation.hpp"
#include "search/results.hpp"

namespace clsift::core::match {
namespace {

using std::int64_t;

// Refuses a bad range, and leaves out the rows before and after all of them.
void narrow_to_ranges(Job& job, const HostRows& ranges) {
  const int64_t rows = job.rows().count();
  job.begin = rows;
  job.end = 0;
  for (int64_t query = 0; query < ranges.rows.count(); ++query) {
    const int64_t begin = *reinterpret_cast<const int64_t*>(ranges.at(query, 0));
    const int64_t end = *reinterpret_cast<const int64_t*>(ranges.at(query, 1));
    if (!is_range(begin, end, rows))
      reject_range(concat("the range of query ", query), begin, end, rows);
    job.begin = std::min(job.begin, begin);
    job.end = std::max(job.end, end);
  }
  job.begin = std::min(job.begin, job.end);
}

// The most rows whose index leaves as much room again for the queries, and enough for one.
int64_t rows_at_once(const Device& device, const Job& job, Encoding encoding, int64_t budget) {
  constexpr int64_t kOneQueryBytes = 1024;
  const int64_t comfortable = device.shares_memory ? kInPlacePieceBytes : kCopiedPieceBytes;
  const int64_t room =
      std::min({budget / 2, budget - kOneQueryBytes, comfortable, device.max_allocation});
  int64_t fitting = 1;
  for (int64_t too_many = job.row_count() + 1; too_many - fitting > 1;) {
    const int64_t middle = fitting + (too_many - fitting) / 2;
    (index_bytes(encoding, middle, job.rows().length, job.distinct) <= room ? fitting : too_many) =
        middle;
  }
  return fitting;
}

// A query is a few bytes, but it may read the whole index.
Cutting cutting_of(const Job& job, int64_t index_bytes) {
  constexpr int64_t kIndexBytesForAByte = 256;
  // Queries that go together share the rows in the caches.
  constexpr int64_t kEfficientQueries = 64;
  const int64_t query_bytes = std::max<int64_t>(job.queries().bytes() / job.queries().count(), 1);
  return {.rows = job.queries(),
          .least_piece = "one row with one query",
          .efficient_size = kEfficientQueries,
          .effort = 1 + static_cast<double>(index_bytes) /
                            static_cast<double>(kIndexBytesForAByte * query_bytes)};
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  return forecast_from(runtime, table(), job);
}

Outcome call(const Runtime& runtime, Job job, HostArrays arrays) {
  if (arrays[kRanges]) narrow_to_ranges(job, *arrays[kRanges]);
  const Choice<Job> choice =
      choose_by_rows(runtime, job, rows_between(*arrays[kRows], job.begin, job.end));
  const Encoding encoding = encoding_of(choice);
  Pipeline pipeline(runtime);
  if (job.row_count() == 0) clear_results(job.output, *arrays[kOutput]);

  const int64_t most_rows = rows_at_once(runtime.device(), job, encoding, pipeline.budget());
  const auto fraction_at = [&](int64_t row) {
    return static_cast<double>(row - job.begin) / static_cast<double>(job.row_count());
  };
  for (Job part = job; part.begin < job.end && job.queries().count() > 0; part.begin = part.end) {
    // The results of earlier rows are on the host by now, so the device can add to them.
    part.carry = arrays[kOutput]->role.is_read = part.begin > job.begin;
    if (part.carry && all_settled(job.output, *arrays[kOutput])) break;
    part.end = std::min(part.begin + most_rows, job.end);
    part.index = nullptr;
    part.index = build_index(runtime, encoding, rows_between(*arrays[kRows], part.begin, part.end),
                             job.distinct);
    const int64_t reserved = index_bytes(encoding, most_rows, job.rows().length, job.distinct);
    pipeline.run(arrays, cutting_of(job, reserved),
                 [&](Piece& piece) {
                   Job batch = on_piece(part, piece);
                   batch.layouts[kRows] = job.rows();
                   piece.launcher = choice.make(runtime, batch);
                 },
                 {reserved, fraction_at(part.begin), fraction_at(part.end)});
  }
  return pipeline.finish(choice.names());
}

}  // namespace clsift::core::match
