// The table of the variants of stats.
#pragma once

#include "stats/job.hpp"

namespace clsift::core {

StatsVariant stats_split_variant();
StatsVariant stats_sort_variant();
StatsVariant stats_radix_variant();
StatsVariant stats_bisect_variant();

const Operation<StatsJob, StatsBuffers>& stats_operation();

}  // namespace clsift::core
