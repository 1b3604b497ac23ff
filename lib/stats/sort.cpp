// Launches cl_kernels/stats/sort.cl, as the variants `sort` and `bisect`.
#include "sorted/in_lanes.hpp"
#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

double nanoseconds(const Job& job) {
  const Need need = estimator_of(job.statistic).need;
  return need == kSums ? 3 : need == kQuantile ? 0 : 1;
}

// A GPU's work-item has so little to do that the choice of an estimator would show.
Program program_for(const Runtime& runtime, const Job& job, const Defines& given) {
  Defines defines = given;
  if (!runtime.device().vector_cpu) defines.set("STATISTIC_KIND", job.statistic.kind);
  if (job.has_wide_output()) defines.set("WIDE_OUTPUT", true);
  return {runtime, "stats/sort.cl", defines};
}

std::unique_ptr<Launcher> make_sort(const Runtime&, const Job& job, const sorted::Source& source,
                                    const Program& program) {
  constexpr std::int64_t kAtOnce = shared::MOST_QUANTILES, kBytes = sizeof(cl_ulong);
  const Kernel kernel = program.kernel("estimate_rows", source.group_size);
  const std::int64_t listed = std::ssize(job.quantiles) > kAtOnce ? std::ssize(job.quantiles) : 0;
  const Kernel lister = listed > 0 ? program.kernel("list_quantiles", 1) : Kernel{};
  Workspace parts(source.workspace_bytes);
  const std::int64_t list = parts.add(listed * kBytes);
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    for (std::int64_t first = 0; first < listed; first += kAtOnce)
      chain.launch(lister, 1, job.planes(first), workspace + (list + first * kBytes));
    source.launch(chain, kernel, buffers[kInput], workspace, buffers[kOutput], job.results(),
                  job.planes(), job.statistic, workspace + list);
  });
}

// Rows that are too long for lanes are sorted one at a time.
bool fits_lanes(const Device& device, const Rows& rows) {
  return rows.length <= sorted::lanes_way().longest_row(device, rows.dtype);
}

Cost sorting_cost(const Device& device, const Rows& rows, double asking) {
  return (fits_lanes(device, rows) ? sorted::lanes_way() : sorted::whole_way())
      .cost(device, rows, asking);
}

sorted::Source counting_source(const Runtime& runtime, const WholeRows& input,
                               const Settings& settings) {
  if (!fits_lanes(runtime.device(), input.rows()))
    return sorted::whole_way().source(runtime, input, settings);
  const std::int64_t list =
      std::min<std::int64_t>(sorted::padded_length(input.rows().length), shared::MOST_LISTED);
  sorted::Source source = sorted::lanes_source(runtime, input, settings, 2 * list);
  source.defines.set("COUNTS_FIRST", true);
  return source;
}

// Of the time that sorting takes.
double share_for_counting(const Job& job) {
  constexpr std::int64_t kShortestThatGains = 512;
  if (job.input().length < kShortestThatGains || job.input().length > shared::LONGEST_COUNTED_ROW)
    return kNever;
  const auto quantiles = static_cast<double>(std::max<std::size_t>(job.quantiles.size(), 1));
  return (0.25 + quantiles * 0.22) * 12 / log2_of(sorted::padded_length(job.input().length));
}

}  // namespace

Entry bisect_entry() {
  const sorted::Way way{"bisect", Devices::cpus, sorted::whole_way().longest_row, sorting_cost,
                        counting_source};
  Entry entry = sorted::entry_of(way, sorting());
  entry.names = {"bisect", "bisect"};
  entry.takes = selecting(Devices::cpus);
  entry.takes.statistics |= kWideQuantile;
  entry.cost = [sorting = entry.cost](const Device& device, const Job& job,
                                      const Settings& settings) {
    Cost cost = sorting(device, job, settings);
    cost.seconds *=
        estimator_of(job.statistic).need == kQuantile ? share_for_counting(job) : kNever;
    return cost;
  };
  return entry;
}

sorted::Asker<Job> sorting() {
  return {{.statistics = kLookedUp | kSums | kWideQuantile, .planes = INT32_MAX},
          nanoseconds,
          program_for,
          make_sort};
}

}  // namespace clsift::core::stats
