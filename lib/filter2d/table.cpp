#include "filter2d/table.hpp"

#include "runtime/tuning/second_pipe.hpp"

namespace clsift::core::filter2d {
namespace {

// Such as "8x32" or "4x4x4-holes": the window rounded up, with the side along which memory runs
// last.
std::string job_class(const Job& job) {
  return concat(job.is_volume() ? concat(ceil_power_of_two(job.z.window), "x") : "",
                ceil_power_of_two(job.y.window), "x", ceil_power_of_two(job.x.window),
                job.footprint.is_box() ? "" : "-holes",
                job.working() == DType::float64 ? "-float64" : "");
}

Demands demands_of(const Job& job) {
  const Need need = estimator_of(job.statistic).need;
  const bool is_rank = need == kMeanOfRanks && job.ranks().count == 1;
  return {.statistic = need | (is_rank ? kSingleRank : 0),
          .has_gaps = job.has_gaps(),
          .suits_fillers = job.suits_fillers()};
}

}  // namespace

const Table<Job>& table() {
  static const Table<Job> table{"filter2d",
                                // 0: by the window.
                                {{"insertion"},
                                 {"network",
                                  {{"family_height", {0, 1, 2, 4, 8}, kInProgram},
                                   {"family_width", {0, 1, 2, 4, 8, 16}, kInProgram},
                                   second_pipe_parameter()}},
                                 {"general", {{"tile", {0, 32, 64, 128}}}}},
                                {insertion_entry(), network_entry("network-lanes", Devices::cpus),
                                 network_entry("network-tiles", Devices::gpus), sieve_entry(),
                                 bitsets_entry(), walk_entry(), histograms_entry()},
                                job_class,
                                demands_of};
  return table;
}

Pass<Job> choose_kernels(const Runtime& runtime, const Job& job, Use use) {
  runtime.device().require_type(job.working(), concat("filter2d on ", name_of(job.input().dtype)));
  return choose_pass(runtime, table(), job, job.variant, use);
}

}  // namespace clsift::core::filter2d
