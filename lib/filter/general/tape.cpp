#include "filter/general/tape.hpp"

#include <algorithm>

#include "runtime/programs/records.hpp"

namespace clsift::core::filter {
namespace {

using shared::ITEM_CODES, shared::LevelWord, shared::MOST_RAKES, shared::WORD_CODES;

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
  static constexpr int TILE_LOG2 = log2_of(std::int64_t{GROUP_SIZE} * ITEM_CODES);
#include "filter/general/records.h"
  static constexpr RecordSizes kSizes{sizeof(Key), sizeof(Cuts), sizeof(Step),
                                      sizeof(SelectScratch)};
};

}  // namespace

RecordSizes sizes_of(const SlidingJob& job, std::int64_t group_size) {
  return record_sizes<Measure>(job.output.dtype, group_size);
}

Defines general_defines(const SlidingJob& job, std::int64_t group_size) {
  return type_defines(job.input.dtype)
      .set("GROUP_SIZE", group_size)
      .set("TILE_LOG2", log2_of(group_size * shared::ITEM_CODES));
}

Defines query_defines(const SlidingJob& job, std::int64_t group_size) {
  return general_defines(job, group_size).set("STATISTIC_KIND", job.statistic.kind);
}

Tape::Tape(const SlidingJob& job, std::int64_t segment_outputs) : job_(job) {
  if (job.ranges) {
    // An empty range may begin just past a row's last sample.
    tape_ = {job.input.count() * (job.input.length + 1), job.input.length + 1, 1, 0};
    return;
  }
  tape_.row_segments = ceil_div(job.output.length, segment_outputs);
  tape_.segment_length = ceil_div(job.output.length, tape_.row_segments) + job.window - 1;
  tape_.length = job.output.count() * tape_.row_segments * tape_.segment_length;
  tape_.rows_first = job.input.interleaved() ? 1 : 0;
}

// Interleaved rows take turns in the tape, so that groups that run together share cache lines.
Tape Tape::for_gpus(const SlidingJob& job) {
  return {job, job.input.interleaved() ? std::max<std::int64_t>(32 * job.window, 1 << 14)
                                       : job.output.length};
}

}  // namespace clsift::core::filter
