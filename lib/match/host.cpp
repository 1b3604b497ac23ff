#include "match/host.hpp"

#include <algorithm>

#include "match/variants.hpp"
#include "search/results.hpp"

namespace clsift::core {
namespace {

using std::int64_t;

// Refuses a bad range, and leaves out the rows before and after all of them.
void narrow_to_ranges(MatchJob& job, const HostRows& ranges) {
  const int64_t rows = job.rows.count();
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

// Indexes one stretch of the rows at a time, and sends all queries past it in batches.
class HostCall {
 public:
  HostCall(Runtime& runtime, const MatchJob& job, const MatchArrays& arrays, MatchChoice choice)
      : runtime_(runtime), job_(job), arrays_(arrays), choice_(choice), pipeline_(runtime) {}

  Outcome run() {
    const int64_t queries = job_.queries.count();
    if (queries == 0) return pipeline_.finish(choice_.variant.info.name);
    const int64_t stretch = fit_rows();
    pipeline_.reserve(bytes_of_index(stretch));
    const int64_t batch = pipeline_.fit(
        {.most = queries}, [&](int64_t count) { return footprint(stretch, count); }, "one query");

    MatchJob part = job_;
    part.carry = stretch < job_.row_count();
    if (part.carry || job_.row_count() == 0) clear_results(job_.output, arrays_.output);
    for (; part.begin < job_.end; part.begin = part.end) {
      part.end = std::min(part.begin + stretch, job_.end);
      part.index = build_index(runtime_, choice_.encoding,
                               rows_between(arrays_.rows, part.begin, part.end), job_.distinct);
      for (int64_t first = 0; first < queries; first += batch) {
        search(part, first, std::min(first + batch, queries));
      }
      pipeline_.drain();
      part.index = nullptr;
      if (part.end < job_.end && all_settled(job_.output, arrays_.output)) break;
    }
    return pipeline_.finish(choice_.variant.info.name);
  }

 private:
  [[nodiscard]] int64_t bytes_of_index(int64_t rows) const {
    return index_bytes(choice_.encoding, rows, job_.rows.length, job_.distinct);
  }

  // Without the index.
  [[nodiscard]] Footprint footprint(int64_t rows, int64_t queries) const {
    MatchJob part = job_;
    part.end = part.begin + rows;
    part.queries = first_rows(job_.queries, queries);
    Footprint footprint;
    footprint.add_array(part.queries.bytes()).add_array(first_rows(job_.result, queries).bytes());
    if (job_.ranges) footprint.add_array(first_rows(*job_.ranges, queries).bytes());
    return footprint.add_scratch(
        match_operation().make(runtime_, choice_.variant, part)->workspace_bytes());
  }

  // An index of more than one row leaves as much room again for the queries.
  int64_t fit_rows() {
    const auto with_index = [&](int64_t rows) {
      const int64_t bytes = bytes_of_index(rows);
      return footprint(rows, 1).add_array(bytes).add_scratch(rows > 1 ? bytes : 0);
    };
    return pipeline_.fit({.most = std::max<int64_t>(job_.row_count(), 1)}, with_index,
                         "one row with one query");
  }

  void search(MatchJob part, int64_t first, int64_t end) {
    Lane& lane = pipeline_.begin_piece();
    const DeviceRows queries = lane.input(rows_between(arrays_.queries, first, end));
    // An earlier stretch's results are on the host by now, so the device can add to them.
    const HostRows results = rows_between(arrays_.output, first, end);
    const DeviceRows output = part.carry ? lane.update(results) : lane.output(results);
    MatchBuffers buffers{end - first, queries.mem, {}, output.mem};
    part.queries = queries.rows;
    part.result = output.rows;
    if (arrays_.ranges) {
      const DeviceRows ranges = lane.input(rows_between(*arrays_.ranges, first, end));
      part.ranges = ranges.rows;
      buffers.ranges = ranges.mem;
    }
    const auto launcher = match_operation().make(runtime_, choice_.variant, part);
    launcher->enqueue(pipeline_.chain(), buffers, lane.scratch(launcher->workspace_bytes()));

    const double batches_done =
        static_cast<double>(end) / static_cast<double>(job_.queries.count());
    pipeline_.end_piece((static_cast<double>(part.begin - job_.begin) +
                         static_cast<double>(part.row_count()) * batches_done) /
                        static_cast<double>(job_.row_count()));
  }

  Runtime& runtime_;
  const MatchJob& job_;
  const MatchArrays& arrays_;
  MatchChoice choice_;
  Pipeline pipeline_;
};

}  // namespace

Outcome match_on_host(Runtime& runtime, MatchJob job, const MatchArrays& arrays,
                      const std::string& variant) {
  if (arrays.ranges) narrow_to_ranges(job, *arrays.ranges);
  const MatchChoice choice =
      choose_match_variant(runtime, job, rows_between(arrays.rows, job.begin, job.end), variant);
  return HostCall(runtime, job, arrays, choice).run();
}

}  // namespace clsift::core
