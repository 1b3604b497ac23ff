// Sorts runs by a bitonic network, and then merges them, pass after pass. Interleaved rows would
// make every pass read a whole cache line for each key, so a GPU transposes them before and after.
#include "sort/merge.hpp"

#include <algorithm>
#include <bit>

#include "sort/grid.hpp"
#include "sort/merge_route.hpp"
#include "sort/network.hpp"

namespace clsift::core::sort {
namespace {

// On a CPU, whose caches serve neighbouring rows, the two copies cost more than they save.
bool transposes(const Device& device, const Job& job) {
  return !device.vector_cpu && can_transpose(job);
}

Job job_between(const Copy& source, const Copy& target, bool descending) {
  return {{{source.keys.rows, source.values.rows, target.keys.rows, target.values.rows,
            target.positions.rows, source.positions.rows}},
          descending};
}

std::int64_t code_bytes(const Job& job) { return std::max<std::int64_t>(job.bytes(KEYS), 4); }

// How cl_kernels/sort/merge.cl is laid over a device.
struct MergeShape {
  static constexpr std::int64_t kMostWays = 16;

  std::int64_t items = 1;
  std::int64_t chains = 1;      // The merges that one work-item interleaves.
  std::int64_t chain_keys = 1;  // The keys that each of them makes.

  [[nodiscard]] std::int64_t keys() const { return items * chains * chain_keys; }
  // The most runs that one pass merges. Each further pair needs a chain's room, and each work-item
  // has one slot to spare.
  [[nodiscard]] std::int64_t ways() const {
    return std::clamp<std::int64_t>(2 * items / chain_keys, 2, kMostWays);
  }
  // A slot has a code, and for a stable sort a source. Padding and a table take the rest.
  [[nodiscard]] std::int64_t local_bytes(const Job& job) const {
    constexpr std::int64_t kSpareSlots = 16, kWayBytes = 16;
    const std::int64_t slots = keys() + items + chain_keys + kSpareSlots;
    return slots * (code_bytes(job) + (job.is_stable() ? 2 : 0)) + ways() * kWayBytes;
  }
};

MergeShape merge_shape(const Device& device, const Job& job, std::int64_t run,
                       const Settings& settings) {
  constexpr MergeShape kCpuShape{1, 4, 1024};
  MergeShape shape{device.group_size(settings.at("merge_group_size")), 1,
                   settings.at("merge_keys")};
  if (device.vector_cpu) shape = kCpuShape;
  const auto fits = [&] {
    return shape.keys() <= 2 * run && shape.local_bytes(job) <= device.free_local_memory();
  };
  for (std::int64_t* factor : {&shape.items, &shape.chain_keys, &shape.chains}) {
    while (*factor > 1 && !fits()) *factor /= 2;
  }
  return shape;
}

std::unique_ptr<Launcher> merge_pass(const Runtime& runtime, const Job& job, std::int64_t run,
                                     cl_int rounds, const MergeShape& shape) {
  // All passes share one program, whatever the last one writes.
  Job usual = job;
  usual.layouts[SORTED_KEYS] = job.keys();
  usual.layouts[INDICES] = job.layouts[POSITIONS];
  const Defines defines = job_defines(usual)
                              .set("VECTOR_CPU", runtime.device().vector_cpu)
                              .set("GROUP_SIZE", shape.items)
                              .set("WAYS", shape.ways())
                              .set("CHAINS", shape.chains)
                              .set("CHAIN_KEYS", shape.chain_keys);
  const Program program(runtime, "sort/merge.cl", defines);
  const Kernel kernel = program.kernel("merge_runs", shape.items);
  std::optional<Kernel> find_cuts;
  if (!runtime.device().vector_cpu)
    find_cuts = program.kernel("find_cuts", std::min(shape.items, shape.ways()));
  const shared::SortJob kernel_job = Grid(job).for_kernel(1);
  const std::int64_t groups = job.keys().count() * ceil_div(job.keys().length, shape.keys());
  const cl_int writes_keys = job.has(SORTED_KEYS) ? 1 : 0;
  const cl_int widens = job.bytes(INDICES) == 8 ? 1 : 0;
  const Workspace parts(find_cuts ? groups * shape.ways() * bytes_of(DType::int64) : 0);
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem cuts) {
    if (find_cuts) chain.launch(*find_cuts, groups, buffers[KEYS], cuts, kernel_job, run, rounds);
    chain.launch(kernel, groups, buffers[KEYS], buffers[VALUES], buffers[SORTED_KEYS],
                 buffers[SORTED_VALUES], buffers[INDICES], kernel_job, buffers[POSITIONS], cuts,
                 run, rounds, writes_keys, widens);
  });
}

Program lane_keys_program(const Runtime& runtime, const Job& job) {
  const std::int64_t width = runtime.device().vector_width;
  const std::int64_t lanes = std::clamp<std::int64_t>(width * 4 / code_bytes(job), 4, 16);
  return {runtime, "sort/lane_keys.cl",
          Defines()
              .set("KEY_BYTES", job.bytes(KEYS))
              .set("STABLE", false)
              .set("LANES", lanes)
              .set("LANE_WORDS", concat(code_bytes(job) == 8 ? "ulong" : "uint", lanes))
              .set("HELD_LOG2", width >= 16 ? 4 : 3)};
}

// A work-item of the kernel `name` makes `share` outputs of one row.
template <class... Arguments>
std::unique_ptr<Launcher> in_shares(const Runtime& runtime, const Job& job, const char* name,
                                    std::int64_t share, Arguments... arguments) {
  const Kernel kernel = lane_keys_program(runtime, job).kernel(name, 1);
  const shared::SortJob kernel_job = Grid(job).for_kernel(1);
  const std::int64_t groups = job.keys().count() * ceil_div(job.keys().length, share);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    chain.launch(kernel, groups, buffers[KEYS], buffers[VALUES], buffers[SORTED_KEYS],
                 buffers[SORTED_VALUES], buffers[INDICES], kernel_job, arguments..., share);
  });
}

// Of lane_keys.cl: a power of two that leaves each core several work-items. A row has at least two,
// since its last run is padded to such a power.
std::int64_t share_for(const Device& device, const Job& job) {
  constexpr std::int64_t kItemsForACore = 4, kLeastShare = 4096;
  const std::int64_t fair =
      std::min(job.keys().size() / (kItemsForACore * device.compute_units), job.keys().length / 2);
  return floor_power_of_two(
      std::clamp(fair, kLeastShare, shared::LONGEST_RUN_BYTES / code_bytes(job)));
}

// How often the runs must double.
int rounds_for(const Job& job, std::int64_t run) {
  return std::bit_width(
      static_cast<std::uint64_t>(std::max<std::int64_t>(job.keys().length - 1, 0) / run));
}

int passes_for(const Job& job, std::int64_t run, const MergeShape& shape) {
  return static_cast<int>(ceil_div(rounds_for(job, run), log2_of(shape.ways())));
}

Job job_of_runs(const MergeRoute& route, bool descending) {
  Job runs = job_between(route.stops[0], route.stops[1], descending);
  runs.layouts[POSITIONS].reset();  // The network makes them, and reads none.
  return runs;
}

struct Step {
  Copy source;
  Copy target;
  std::unique_ptr<Launcher> launcher;
};

// Each array that both copies have goes through the kernel on its own, as keys.
void add_transposes(const Runtime& runtime, const Copy& from, const Copy& to,
                    const Settings& settings, std::vector<Step>& steps) {
  constexpr std::int64_t kTileKeys = 4096;
  for (const auto array : {&Copy::keys, &Copy::values, &Copy::positions}) {
    if (!(from.*array).rows || !(to.*array).rows) continue;
    const Copy source{from.*array};
    const Copy target{to.*array};
    const Job job = job_between(source, target, false);
    const std::int64_t tile_rows =
        std::clamp<std::int64_t>(ceil_power_of_two(job.keys().count()), 4, 32);
    steps.push_back({source, target,
                     network_sort(runtime, job, kTileKeys / tile_rows, Network::none, settings)});
  }
}

}  // namespace

std::vector<Parameter> merge_parameters() {
  std::vector<Parameter> parameters = network_parameters();
  parameters.insert(parameters.end(),
                    {{"run", {16384, 8192, 4096, 2048, 1024, 64, 65536}, kInProgram},
                     {"merge_group_size", {128, 256, 64}},
                     {"merge_keys", {16, 8, 4, 32}}});
  return parameters;
}

bool sorts_lane_keys(const Device& device, const Job& job) {
  return device.vector_cpu && !job.is_stable();
}

bool gains_by_transposing(const Device& device, const Job& job) {
  constexpr std::int64_t kLongestUntransposed = 2048;
  return job.keys().length > kLongestUntransposed && transposes(device, job);
}

std::int64_t first_run(const Device& device, const Job& job, const Settings& settings) {
  const std::int64_t longest =
      sorts_lane_keys(device, job) ? share_for(device, job) : longest_fast_row(device, job);
  return std::min<std::int64_t>(settings.at("run"), longest);
}

Program runs_program(const Runtime& runtime, const Job& job, const Settings& settings) {
  const Device& device = runtime.device();
  if (sorts_lane_keys(device, job)) return lane_keys_program(runtime, job);
  const std::int64_t run = first_run(device, job, settings);
  const int passes = passes_for(job, run, merge_shape(device, job, run, settings));
  const Job runs = job_of_runs(merge_route(job, passes, transposes(device, job)), job.descending);
  return network_program(
      runtime, Network::bitonic,
      network_shape(device, runs, std::min(run, job.keys().length), Network::bitonic, settings));
}

std::unique_ptr<Launcher> make_merge_sort(const Runtime& runtime, const Job& job,
                                          const Settings& settings) {
  const std::int64_t run = first_run(runtime.device(), job, settings);
  const MergeShape shape = merge_shape(runtime.device(), job, run, settings);
  const int passes = passes_for(job, run, shape);
  const bool transposed = transposes(runtime.device(), job);
  const MergeRoute route = merge_route(job, passes, transposed);
  const std::vector<Copy>& stops = route.stops;

  std::vector<Step> steps;
  if (transposed) add_transposes(runtime, inputs_of(job), stops.front(), settings, steps);
  const bool in_lanes = sorts_lane_keys(runtime.device(), job);
  const Job runs = job_of_runs(route, job.descending);
  steps.push_back({stops[0], stops[1],
                   in_lanes ? in_shares(runtime, runs, "sort_runs", run)
                            : network_sort(runtime, runs, std::min(run, job.keys().length),
                                           Network::bitonic, settings)});
  std::int64_t merged_run = run;
  for (int pass = 0; pass < passes; ++pass) {
    const int rounds = rounds_for(job, merged_run) / (passes - pass);
    const Copy& source = stops[pass + 1];
    const Copy& target = stops[pass + 2];
    const Job merged = job_between(source, target, job.descending);
    steps.push_back({source, target,
                     in_lanes ? in_shares(runtime, merged, "merge_runs",
                                          share_for(runtime.device(), job), merged_run)
                              : merge_pass(runtime, merged, merged_run, rounds, shape)});
    merged_run <<= rounds;
  }
  if (transposed) add_transposes(runtime, stops.back(), outputs_of(job), settings, steps);

  // The steps run in turn, so they share one part for their own workspaces.
  std::int64_t step_bytes = 0;
  for (const Step& step : steps)
    step_bytes = std::max(step_bytes, step.launcher->workspace().bytes());
  Workspace parts(route.workspace_bytes);
  const std::int64_t step_part = parts.add(step_bytes);
  return launcher_of(parts, [all = std::move(steps), step_part](
                                Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    const auto at = [&](const Place& place) { return place.in(buffers, workspace); };
    for (const auto& [source, target, launcher] : all) {
      launcher->enqueue(chain,
                        {at(source.keys), at(source.values), at(target.keys), at(target.values),
                         at(target.positions), at(source.positions)},
                        launcher->workspace().bytes() > 0 ? workspace + step_part : DeviceMem{});
    }
  });
}

}  // namespace clsift::core::sort
