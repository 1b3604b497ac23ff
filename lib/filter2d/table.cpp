#include "filter2d/table.hpp"

#include "filter2d/tiles.hpp"
#include "runtime/launching/mending.hpp"

namespace clsift::core::filter2d {
namespace {

// Such as "8x32": the window rounded up, with the side along which memory runs last.
std::string job_class(const Job& job) {
  return concat(ceil_power_of_two(job.y.window), "x", ceil_power_of_two(job.x.window),
                job.output().dtype == DType::float64 ? "-float64" : "");
}

std::vector<std::string_view> preferred_kernels(const Device& device, const Job& job) {
  if (network_wins(device, job)) return {"network", "general"};
  return {"general"};
}

}  // namespace

std::string area_obstacle(const Job& job, std::int64_t largest) {
  if (job.area() <= largest) return {};
  return concat("on this device it takes windows of up to ", largest, " values, not ", job.area());
}

const Table<Job>& table() {
  static const Table<Job> table{
      "filter2d",
      // 0: by the window.
      {{"insertion"},
       {"network", {{"family_height", {0, 1, 2, 4, 8}}, {"family_width", {0, 1, 2, 4, 8, 16}}}},
       {"general", {{"tile", {0, 32, 64, 128}}}}},
      {insertion_row(), network_lanes_row(), network_tiles_row(), sieve_row(), bitsets_row()},
      job_class,
      preferred_kernels};
  return table;
}

std::unique_ptr<Launcher> Kernels::make(const Runtime& runtime, const Job& job) const {
  if (job.output().size() == 0) return std::make_unique<NothingToDo>();
  if (!for_gaps) return first.make(runtime, job);
  return std::make_unique<Mender>(first.make(runtime, job), for_gaps->make(runtime, job), kGaps,
                                  Tiles(job, shared::GAP_CELL, shared::GAP_CELL).count());
}

Kernels choose_kernels(const Runtime& runtime, const Job& job, Use use) {
  runtime.device().require_type(job.output().dtype,
                                concat("filter2d on ", name_of(job.input().dtype)));
  Kernels kernels{choose(runtime, table(), job, job.variant, use), std::nullopt};
  if (job.has_gaps() && std::string_view(kernels.first.row->names.variant) == "network")
    kernels.for_gaps = choose(runtime, table(), job, "general", use);
  return kernels;
}

}  // namespace clsift::core::filter2d
