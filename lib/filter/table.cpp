#include "filter/table.hpp"

#include "runtime/tuning/second_pipe.hpp"

namespace clsift::core::filter {
namespace {

// Such as "mean-256-across": what is kept, the window rounded up, and which way the signals lie.
std::string job_class(const SlidingJob& job) {
  const char* kept = job.need() == kMad ? "mad-" : "other-";
  if (job.has_fixed_ranks()) kept = job.ranks().count > 2 ? "mean-" : "rank-";
  return concat(kept, ceil_power_of_two(job.window), job.input.interleaved() ? "-across" : "-along",
                job.output.dtype == DType::float64 ? "-float64" : "", job.ranges ? "-ranges" : "");
}

bool meets(const Pass<SlidingJob>& pass, Need need) {
  return (pass.first.entry->takes.statistics & need) != 0;
}

Kernels for_one_plane(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                      Use use) {
  Kernels kernels{{choose_pass(runtime, table(), job, requested, use)}};
  if (job.need() != kSums || meets(kernels.passes.front(), kMad)) return kernels;
  kernels.for_spreads.push_back(choose_pass(runtime, table(), spreads_job(job, 0), "auto", use));
  if (!meets(kernels.for_spreads.front(), kAnyQuestions))
    kernels.for_spreads.push_back(choose_pass(runtime, table(), spreads_job(job, 1), "auto", use));
  return kernels;
}

}  // namespace

SlidingJob spreads_job(const SlidingJob& job, std::size_t pass) {
  SlidingJob spreads = job;
  spreads.statistic.kind = pass == 0 ? shared::MAD : shared::QUANTILE;
  spreads.statistic.proportion = ONE_HALF;
  spreads.residual = false;
  spreads.output = job.output.packed();
  spreads.plane_stride = job.output.size();
  spreads.keeps_all_results = true;
  return spreads;
}

Demands demands_of(const SlidingJob& job) {
  Demands demands{job.need(), job.has_gaps(), job.ranges.has_value(), job.planes()};
  if (job.is_extreme()) demands.statistic |= kExtreme;
  if (job.is_plain_mean()) demands.statistic |= kPlainMean;
  demands.suits_fillers = job.network_fills_gaps();
  return demands;
}

const Table<SlidingJob>& table() {
  static const Table<SlidingJob> table{
      "filter",
      {{"insertion", {{"run", {512, 128, 2048}}}},
       {"network",
        {
            {"group", {0, 4, 8, 16, 32, 64, 128}, kInProgram},  // The family. 0: by the window.
            {"leaf", {8, 4, 16, 32}, kInProgram},
            {"lanes", {0, 8, 16}, kInProgram},      // CPUs. 0: the native vector.
            {"work_group", {0, 32, 64, 128, 256}},  // GPUs, as the rest. 0: by the family.
            {"tile_rows", {0, 4, 8, 16, 32}},       // Of interleaved signals. 0: by the window.
            second_pipe_parameter(),
        }},
       {"general",
        {{"tile_windows", {8, 2, 4, 16}},
         {"lanes_log2", {20, 0, 40}},
         {"group_size", {256, 32, 128}},
         // With the widest window, a chunk stays under the kernel's 2^CHUNK_BITS.
         {"chunk_log2", {23, 12, 21, 24}}}}},
      {insertion_entry(), network_lanes_entry(), network_tiles_entry(), weights_entry(),
       scans_entry(), teams_entry(), general_lanes_entry(), sorted_entry(), general_tiles_entry(),
       local_wavelet_entry(), global_wavelet_entry(), cursors_entry(), apart_entry(),
       direct_entry()},
      job_class,
      demands_of};
  return table;
}

Forecast Kernels::forecast(const Runtime& runtime, const SlidingJob& job) const {
  if (passes.size() == 1 && for_spreads.empty()) return passes.front().first.forecast(runtime, job);
  Forecast all;
  for (std::size_t pass = 0; pass < for_spreads.size(); ++pass) {
    // The last kernel's cost covers their time.
    all += {0, for_spreads[pass].first.forecast(runtime, spreads_job(job, pass)).programs};
  }
  for (std::int64_t pass = 0; pass < std::ssize(passes); ++pass)
    all += passes[pass].first.forecast(runtime, job.of_planes(pass * planes, planes));
  return all;
}

Kernels choose_kernels(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                       Use use) {
  runtime.device().require_type(job.output.dtype, concat("a filter of ", name_of(job.input.dtype)));
  if (job.planes() == 1) return for_one_plane(runtime, job, requested, use);
  // A kernel for one quantile is faster, even launched for each, than the cursors or the wavelets.
  // So each plane chooses for itself, and only then is asked whether its kernel could take others.
  Kernels alone;
  for (std::int64_t plane = 0; plane < job.planes(); ++plane)
    alone.passes.push_back(choose_pass(runtime, table(), job.of_planes(plane, 1), requested, use));
  const std::int64_t most = std::min<std::int64_t>(job.planes(), shared::MOST_QUANTILES);
  for (const std::int64_t planes : {most, std::int64_t{shared::MOST_SHARED_PLANES}}) {
    const SlidingJob together = job.of_planes(0, planes);
    for (const auto& pass : alone.passes) {
      if (can_meet(pass.first.entry->takes, demands_of(together)) &&
          pass.first.fits(runtime.device(), together))
        return {std::vector(ceil_div(job.planes(), planes), pass), planes};
    }
  }
  return alone;
}

}  // namespace clsift::core::filter
