// Sorts runs by the bitonic network, and then merges them in pairs, pass after pass. Interleaved
// rows would make every pass read a whole cache line for each key, so a GPU transposes them before
// and after.
#include "sort/merge.hpp"

#include <algorithm>
#include <bit>

#include "sort/merge_route.hpp"
#include "sort/network.hpp"

namespace clsift::core {
namespace {

// On a CPU, whose caches serve neighbouring rows, the two copies cost more than they save.
bool transposes(const Device& device, const SortJob& job) {
  return !device.vector_cpu && can_transpose(job);
}

SortJob job_between(const SortCopy& source, const SortCopy& target, bool descending) {
  return {source.keys.rows.value(), source.values.rows,    target.keys.rows,
          target.values.rows,       target.positions.rows, descending};
}

// How cl_kernels/sort/merge.cl is laid over a device.
struct MergeShape {
  std::int64_t items = 1;
  std::int64_t chains = 1;      // The merges that one work-item interleaves.
  std::int64_t chain_keys = 1;  // The keys that each of them makes.

  [[nodiscard]] std::int64_t keys() const { return items * chains * chain_keys; }
};

MergeShape merge_shape(const Device& device, const SortJob& job, std::int64_t run,
                       const Settings& settings) {
  constexpr MergeShape kCpuShape{1, 4, 1024};
  MergeShape shape{device.group_size(settings.at("merge_group_size")), 1,
                   settings.at("merge_keys")};
  if (device.vector_cpu) shape = kCpuShape;
  // A code and a position for each key, with room to spare for padding.
  const std::int64_t key_bytes = std::max<std::int64_t>(bytes_of(job.keys.dtype), 4) + 4;
  const std::int64_t most_keys = std::min(2 * run, device.local_memory / key_bytes);
  for (std::int64_t* factor : {&shape.items, &shape.chain_keys, &shape.chains}) {
    while (*factor > 1 && shape.keys() > most_keys) *factor /= 2;
  }
  return shape;
}

class MergePass : public Launcher<SortMemory> {
 public:
  // The pass reads `positions` from its workspace argument.
  MergePass(Runtime& runtime, const SortJob& job, const std::optional<Rows>& positions,
            std::int64_t run, const MergeShape& shape)
      : kernel_job_(SortGrid(job, positions).for_kernel(1)),
        groups_(job.keys.count() * ceil_div(job.keys.length, shape.keys())),
        run_(run),
        writes_keys_(job.sorted_keys ? 1 : 0),
        widens_(job.indices && job.indices->dtype == DType::int64 ? 1 : 0) {
    // All passes share one program, whatever the last one writes.
    SortJob usual = job;
    usual.sorted_keys = job.keys;
    usual.indices = positions;
    const Defines defines = sort_defines(usual)
                                .set("VECTOR_CPU", runtime.device().vector_cpu)
                                .set("ITEMS", shape.items)
                                .set("CHAINS", shape.chains)
                                .set("CHAIN_KEYS", shape.chain_keys);
    kernel_ = Program(runtime, "sort/merge.cl", defines).kernel("merge_runs", shape.items);
  }

  void enqueue(Chain& chain, const SortMemory& memory, DeviceMem positions) const override {
    chain.launch(kernel_, groups_, memory.keys, memory.values, memory.sorted_keys,
                 memory.sorted_values, memory.indices, kernel_job_, positions, run_, writes_keys_,
                 widens_);
  }

 private:
  Kernel kernel_;
  SortKernelJob kernel_job_;
  std::int64_t groups_;
  std::int64_t run_;
  cl_int writes_keys_;
  cl_int widens_;
};

class MergeSort : public Launcher<SortMemory> {
 public:
  MergeSort(Runtime& runtime, const SortJob& job, std::int64_t run, const Settings& settings) {
    const int passes = std::bit_width(static_cast<std::uint64_t>((job.keys.length - 1) / run));
    const bool transposed = transposes(runtime.device(), job);
    const MergeRoute route = merge_route(job, passes, transposed);
    const std::vector<SortCopy>& stops = route.stops;
    workspace_.add(route.workspace_bytes);

    if (transposed) add_transposes(runtime, inputs_of(job), stops.front(), settings);
    const SortJob runs = job_between(stops[0], stops[1], job.descending);
    steps_.push_back({stops[0], stops[1],
                      std::make_unique<NetworkSort>(runtime, runs, std::min(run, job.keys.length),
                                                    SortNetwork::bitonic, settings)});
    const MergeShape shape = merge_shape(runtime.device(), job, run, settings);
    for (int pass = 0; pass < passes; ++pass) {
      const SortCopy& source = stops[pass + 1];
      const SortCopy& target = stops[pass + 2];
      steps_.push_back(
          {source, target,
           std::make_unique<MergePass>(runtime, job_between(source, target, job.descending),
                                       source.positions.rows, run << pass, shape)});
    }
    if (transposed) add_transposes(runtime, stops.back(), outputs_of(job), settings);
  }

  void enqueue(Chain& chain, const SortMemory& memory, DeviceMem workspace) const override {
    const auto at = [&](const SortPlace& place) { return place.in(memory, workspace); };
    for (const auto& [source, target, launcher] : steps_) {
      launcher->enqueue(chain,
                        {at(source.keys), at(source.values), at(target.keys), at(target.values),
                         at(target.positions)},
                        at(source.positions));
    }
  }

 private:
  struct Step {
    SortCopy source;
    SortCopy target;
    std::unique_ptr<Launcher<SortMemory>> launcher;
  };

  // Each array that both copies have goes through the kernel on its own, as keys.
  void add_transposes(Runtime& runtime, const SortCopy& from, const SortCopy& to,
                      const Settings& settings) {
    constexpr std::int64_t kTileKeys = 4096;
    for (const auto array : {&SortCopy::keys, &SortCopy::values, &SortCopy::positions}) {
      if (!(from.*array).rows || !(to.*array).rows) continue;
      const SortCopy source{from.*array};
      const SortCopy target{to.*array};
      const SortJob job = job_between(source, target, false);
      const std::int64_t tile_rows =
          std::clamp<std::int64_t>(ceil_power_of_two(job.keys.count()), 4, 32);
      steps_.push_back({source, target,
                        std::make_unique<NetworkSort>(runtime, job, kTileKeys / tile_rows,
                                                      SortNetwork::none, settings)});
    }
  }

  std::vector<Step> steps_;
};

}  // namespace

std::vector<Parameter> merge_parameters() {
  std::vector<Parameter> parameters = network_parameters();
  parameters.insert(parameters.end(), {{"run", {16384, 8192, 4096, 2048, 1024, 64}},
                                       {"merge_group_size", {128, 256, 64}},
                                       {"merge_keys", {16, 8, 4}}});
  return parameters;
}

bool gains_by_transposing(const Device& device, const SortJob& job) {
  constexpr std::int64_t kLongestUntransposed = 2048;
  return job.keys.length > kLongestUntransposed && transposes(device, job);
}

std::unique_ptr<Launcher<SortMemory>> make_merge_sort(Runtime& runtime, const SortJob& job,
                                                      const Settings& settings) {
  const std::int64_t run =
      std::min<std::int64_t>(settings.at("run"), longest_bitonic_row(runtime.device(), job));
  if (job.keys.size() == 0 ||
      (job.keys.length <= run && !gains_by_transposing(runtime.device(), job))) {
    return std::make_unique<NetworkSort>(runtime, job, std::min(job.keys.length, run),
                                         SortNetwork::bitonic, settings);
  }
  return std::make_unique<MergeSort>(runtime, job, run, settings);
}

}  // namespace clsift::core
