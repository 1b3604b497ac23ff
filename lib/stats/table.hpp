// The table of the kernels of stats.
#pragma once

#include "stats/job.hpp"

namespace clsift::core::stats {

using Entry = KernelEntry<Job>;

Entry split_entry();
Entry sort_entry();
Entry radix_entry();
Entry bisect_entry();
Entry partition_entry();

const Table<Job>& table();

}  // namespace clsift::core::stats
