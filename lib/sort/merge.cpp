// Sorts runs by the bitonic network, and then merges them in pairs, pass after pass. The passes
// move the data back and forth between a near copy, in the workspace, and a far one, which lies in
// the outputs where they have room for it. The last pass goes from the near copy to the outputs.
#include "sort/merge.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "sort/network.hpp"

namespace clsift::core {
namespace {

// One array of a copy: in one of the caller's outputs, or else in the workspace.
struct Place {
  std::optional<Rows> rows{};
  DeviceMem SortMemory::*output = nullptr;
  std::int64_t offset = 0;

  [[nodiscard]] DeviceMem in(const SortMemory& memory, DeviceMem workspace) const {
    if (!rows) return {};
    return output != nullptr ? memory.*output : workspace + offset;
  }
};

struct Copy {
  Place keys;
  Place values;
  Place positions;
};

Rows row_by_row(const Rows& model, DType dtype) {
  Rows rows{dtype, model.length, 1, model.batch_dims, model.shape};
  std::int64_t stride = model.length;
  for (int d = model.batch_dims - 1; d >= 0; --d) {
    rows.strides[d] = stride;
    stride *= model.shape[d];
  }
  return rows;
}

// Keys in the memory of the indices, which no pass but the last writes.
Rows keys_in_indices(const Rows& indices, DType dtype) {
  const std::int64_t ratio = bytes_of(indices.dtype) / bytes_of(dtype);
  Rows rows = indices.with_dtype(dtype);
  if (rows.step != 1) rows.step *= ratio;
  for (std::int64_t& stride : rows.strides) stride *= ratio;
  return rows;
}

Copy outputs_of(const SortJob& job) {
  return {{job.sorted_keys, &SortMemory::sorted_keys},
          {job.sorted_values, &SortMemory::sorted_values},
          {job.indices, &SortMemory::indices}};
}

Copy near_copy(const SortJob& job) {
  const bool short_positions = job.keys.length <= std::numeric_limits<std::uint32_t>::max();
  Copy copy;
  copy.keys.rows = row_by_row(job.keys, job.keys.dtype);
  if (job.values) copy.values.rows = row_by_row(job.keys, job.values->dtype);
  if (job.indices) {
    copy.positions.rows = row_by_row(job.keys, short_positions ? DType::uint32 : DType::int64);
  }
  return copy;
}

Copy far_copy(const SortJob& job) {
  const Copy outputs = outputs_of(job);
  Copy copy = near_copy(job);
  copy.values = outputs.values;
  if (job.sorted_keys) {
    copy.keys = outputs.keys;
  } else if (job.indices) {
    copy.keys = {keys_in_indices(*job.indices, job.keys.dtype), &SortMemory::indices};
  }
  return copy;
}

// Lays the arrays that need it into the workspace, the widest types first, so that all are aligned
// with no gap. Returns its size.
std::int64_t place_in_workspace(std::initializer_list<Copy*> copies) {
  std::int64_t end = 0;
  for (const std::int64_t bytes : {8, 4, 2, 1}) {
    for (Copy* copy : copies) {
      for (Place* place : {&copy->keys, &copy->values, &copy->positions}) {
        if (!place->rows || place->output != nullptr || bytes_of(place->rows->dtype) != bytes)
          continue;
        place->offset = end;
        end += place->rows->bytes();
      }
    }
  }
  return end;
}

SortJob writing_to(SortJob job, const Copy& target) {
  job.sorted_keys = target.keys.rows;
  job.sorted_values = target.values.rows;
  job.indices = target.positions.rows;
  return job;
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

class MergeSort : public Launcher<SortMemory> {
 public:
  MergeSort(Runtime& runtime, const SortJob& job, std::int64_t run, const Settings& settings) {
    const int pass_count = std::bit_width(static_cast<std::uint64_t>((job.keys.length - 1) / run));
    Copy near = near_copy(job);
    Copy far = pass_count > 1 ? far_copy(job) : Copy{};
    workspace_bytes_ = place_in_workspace({&near, &far});
    const auto copy_before = [&](int pass) {
      if (pass == pass_count) return outputs_of(job);
      return (pass_count - pass) % 2 != 0 ? near : far;
    };
    runs_ = std::make_unique<NetworkSort>(runtime, writing_to(job, copy_before(0)), run,
                                          SortNetwork::bitonic, settings);

    const MergeShape shape = merge_shape(runtime.device(), job, run, settings);
    const Defines defines = sort_defines(writing_to(job, near))
                                .set("VECTOR_CPU", runtime.device().vector_cpu)
                                .set("ITEMS", shape.items)
                                .set("CHAINS", shape.chains)
                                .set("CHAIN_KEYS", shape.chain_keys);
    kernel_ = Program(runtime, "sort/merge.cl", defines).kernel("merge_runs", shape.items);
    groups_ = job.keys.count() * ceil_div(job.keys.length, shape.keys());
    for (int pass = 0; pass < pass_count; ++pass) {
      const Copy source = copy_before(pass);
      const Copy target = copy_before(pass + 1);
      SortJob step = writing_to(job, target);
      step.keys = source.keys.rows.value();
      step.values = source.values.rows;
      passes_.push_back(
          {source, target, SortGrid(step, source.positions.rows).for_kernel(1), run << pass});
    }
  }

  [[nodiscard]] std::int64_t workspace_bytes() const override { return workspace_bytes_; }

  void enqueue(Chain& chain, const SortMemory& memory, DeviceMem workspace) const override {
    const auto at = [&](const Place& place) { return place.in(memory, workspace); };
    const Copy& first = passes_.front().source;
    runs_->enqueue(
        chain, {memory.keys, memory.values, at(first.keys), at(first.values), at(first.positions)},
        {});
    for (const Pass& pass : passes_) {
      const auto& [source, target, kernel_job, run] = pass;
      chain.launch(kernel_, groups_, at(source.keys), at(source.values), at(target.keys),
                   at(target.values), at(target.positions), kernel_job, at(source.positions), run,
                   cl_int{target.keys.rows.has_value()}, cl_int{&pass == &passes_.back()});
    }
  }

 private:
  struct Pass {
    Copy source;
    Copy target;
    SortKernelJob kernel_job;
    std::int64_t run;
  };

  std::unique_ptr<NetworkSort> runs_;
  Kernel kernel_;
  std::int64_t groups_ = 0;
  std::vector<Pass> passes_;
  std::int64_t workspace_bytes_ = 0;
};

}  // namespace

std::vector<Parameter> merge_parameters() {
  std::vector<Parameter> parameters = network_parameters();
  parameters.insert(parameters.end(), {{"run", {16384, 8192, 4096, 2048, 1024, 64}},
                                       {"merge_group_size", {128, 256, 64}},
                                       {"merge_keys", {16, 8, 4}}});
  return parameters;
}

std::unique_ptr<Launcher<SortMemory>> make_merge_sort(Runtime& runtime, const SortJob& job,
                                                      const Settings& settings) {
  const std::int64_t run =
      std::min<std::int64_t>(settings.at("run"), longest_bitonic_row(runtime.device(), job));
  if (job.keys.length <= run || job.keys.size() == 0) {
    return std::make_unique<NetworkSort>(runtime, job, std::min(job.keys.length, run),
                                         SortNetwork::bitonic, settings);
  }
  return std::make_unique<MergeSort>(runtime, job, run, settings);
}

}  // namespace clsift::core
