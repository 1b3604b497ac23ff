#include "filter/table.hpp"

#include "filter/choice.hpp"

namespace clsift::core::filter {
namespace {

// Such as "mean-256-across": what is kept, the window rounded up, and which way the signals lie.
std::string job_class(const SlidingJob& job) {
  const char* kept = job.is_mad() ? "mad-" : job.ranks().count > 2 ? "mean-" : "rank-";
  return concat(kept, ceil_power_of_two(job.window), job.input.interleaved() ? "-across" : "-along",
                job.output.dtype == DType::float64 ? "-float64" : "", job.ranges ? "-ranges" : "");
}

Pass choose_pass(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                 Use use) {
  Pass pass{choose(runtime, table(), job, requested, use), std::nullopt};
  const std::string_view variant = pass.first.row->names.variant;
  const bool takes_gaps = variant == "general" || (variant == "network" && job.needs_fillers());
  if (job.has_gaps() && !takes_gaps) pass.for_gaps = choose(runtime, table(), job, "general", use);
  return pass;
}

}  // namespace

std::string queries_obstacle(const SlidingJob& job) {
  if (job.ranges) return "it takes no ranges, and so no windows in time";
  if (job.quantiles.size() > 1) return "it takes one quantile at a time";
  return job.is_mad() ? "it takes no MAD" : "";
}

std::string compiled_obstacle(const SlidingJob& job, std::int64_t widest, std::int64_t widest_mad) {
  if (!job.has_queries()) return window_obstacle(job, widest);
  if (!job.is_mad() || job.ranges) return queries_obstacle(job);
  return job.window <= widest_mad ? "" : "for a MAD, " + window_obstacle(job, widest_mad);
}

std::string window_obstacle(const SlidingJob& job, std::int64_t widest) {
  if (job.window <= widest) return {};
  return concat("on this device it takes windows of up to ", widest, ", not ", job.window);
}

std::string scans_obstacle(const SlidingJob& job) {
  if (job.has_queries()) return queries_obstacle(job);
  if (job.is_plain_mean() || job.is_extreme()) return {};
  return "it takes only the minimum, the maximum and the plain mean";
}

std::string ranks_obstacle(const SlidingJob& job) {
  if (job.ranges || job.is_mad()) return queries_obstacle(job);
  if (job.planes() > shared::MOST_SHARED_PLANES)
    return concat("it takes up to ", int{shared::MOST_SHARED_PLANES}, " quantiles at a time");
  if (job.statistic.kind == shared::QUANTILE || (job.ranks().count <= 2 && !job.has_gaps()))
    return {};
  return "it takes only quantiles, and one or two ranks of complete windows";
}

const Table<SlidingJob>& table() {
  static const Table<SlidingJob> table{
      "filter",
      {{"insertion", {{"run", {512, 128, 2048}}}},
       {"network",
        {
            {"group", {0, 4, 8, 16, 32, 64, 128}},  // The family. 0: by the window.
            {"leaf", {8, 4, 16, 32}},
            {"lanes", {0, 8, 16}},                  // CPUs. 0: the native vector.
            {"work_group", {0, 32, 64, 128, 256}},  // GPUs, as the rest. 0: by the family.
            {"tile_rows", {0, 4, 8, 16, 32}},       // Of interleaved signals. 0: by the window.
        }},
       {"general",
        {{"tile_windows", {8, 2, 4, 16}},
         {"lanes_log2", {20, 0, 40}},
         {"group_size", {256, 32, 128}},
         // With the widest window, a chunk stays under the kernel's 2^CHUNK_BITS.
         {"chunk_log2", {23, 12, 21, 24}}}}},
      {insertion_row(), network_lanes_row(), network_tiles_row(), weights_row(), scans_row(),
       teams_row(), general_lanes_row(), sorted_row(), general_tiles_row(), local_wavelet_row(),
       global_wavelet_row(), cursors_row()},
      job_class,
      preferred_kernels};
  return table;
}

Kernels choose_kernels(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                       Use use) {
  runtime.device().require_type(job.output.dtype, concat("a filter of ", name_of(job.input.dtype)));
  if (job.planes() == 1) return {{choose_pass(runtime, job, requested, use)}};
  // A kernel for one quantile is faster, even launched for each, than the cursors or the wavelets.
  // So each plane chooses for itself, and only then is asked whether its kernel could take others.
  Kernels alone;
  for (std::int64_t plane = 0; plane < job.planes(); ++plane)
    alone.passes.push_back(choose_pass(runtime, job.of_planes(plane, 1), requested, use));
  for (const std::int64_t planes : {job.planes(), std::int64_t{shared::MOST_SHARED_PLANES}}) {
    for (const Pass& pass : alone.passes) {
      const auto& obstacle = pass.first.row->obstacle;
      if (!obstacle ||
          obstacle(runtime.device(), job.of_planes(0, planes), pass.first.settings).empty())
        return {std::vector(ceil_div(job.planes(), planes), pass), planes};
    }
  }
  return alone;
}

}  // namespace clsift::core::filter
