// The table of the kernels of stats.
#pragma once

#include "stats/job.hpp"

namespace clsift::core::stats {

Row<Job> split_row();
Row<Job> sort_row();
Row<Job> radix_row();
Row<Job> bisect_row();

const Table<Job>& table();

}  // namespace clsift::core::stats
