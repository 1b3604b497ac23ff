// stats on host memory, in pieces of whole rows.
#pragma once

#include <string>

#include "runtime/pipeline.hpp"
#include "stats/job.hpp"

namespace clsift::core {

// The numbers of rows that a piece of `rows` may have.
PieceSizes whole_row_pieces(const Device& device, const Rows& rows);

// The variant named, or auto's, unless its scratch would crowd the rows out of max_memory.
const StatsVariant& choose_stats_for_pieces(Runtime& runtime, const StatsJob& job,
                                            const std::string& requested);

Outcome stats_on_host(Runtime& runtime, const StatsJob& job, const HostRows& input,
                      const HostRows& output, const std::string& requested_variant);

}  // namespace clsift::core
