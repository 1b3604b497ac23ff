#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

// Such as "256-many-along": the row's length rounded up, and how many rows lie which way.
std::string job_class(const Job& job) {
  return concat(ceil_power_of_two(job.input().length), job.input().count() < 64 ? "-few" : "-many",
                job.input().interleaved() ? "-across" : "-along");
}

Demands demands_of(const Job& job) { return {estimator_of(job.statistic).need}; }

}  // namespace

const Table<Job>& table() {
  static const Table<Job> table{
      "stats",
      {{"split", {{"bits", {11, 8}}, {"waves", {8, 1, 2, 4, 6, 16, 32}}}},
       {"sort", {{"group", {128, 64, 256}}}},
       {"radix", {{"held", {32, 16, 64}}, {"group", {64, 32, 128, 256, 512}}}},
       {"bisect", {{"waves", {2, 1, 8}}}},
       {"partition", {{"waves", {2, 1, 8}}}}},
      {split_entry(), sort_entry(), radix_entry(), bisect_entry(), partition_entry()},
      job_class,
      demands_of};
  return table;
}

}  // namespace clsift::core::stats
