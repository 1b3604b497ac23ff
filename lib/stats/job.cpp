#include "stats/job.hpp"

#include "runtime/arrays/layouts.hpp"
#include "runtime/programs/records.hpp"
#include "runtime/statistic.hpp"

namespace clsift::core::stats {
namespace {

using shared::ITEM_BINS, shared::LEAST_TEAM;

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
#include "stats/records.h"
  static constexpr RecordSizes kSizes{sizeof(Kept), sizeof(Progress), sizeof(RadixScratch)};
};

}  // namespace

RecordSizes sizes_of(const Job& job, std::int64_t group_size) {
  return record_sizes<Measure>(job.output().dtype, group_size);
}

Job make_job(const CallersLayouts& given, const clsift_stats_options& options) {
  const shared::Statistic statistic = checked_statistic(options.statistic, options.nan);
  if (statistic.kind == shared::RANK_MEAN) {
    reject("statistic is a mean of ranks, which only filter computes; stats takes the median, a ",
           "quantile, a trimmed mean or the MAD");
  }
  const Rows input = rows_along("input", required("input", given[kInput]), options.axis);
  const Rows output = one_value_a_row("output", required("output", given[kOutput]), input);
  return {
      {{input, of_dtype("output", output, working_type(input.dtype))}, text_of(options.variant)},
      statistic};
}

}  // namespace clsift::core::stats
