#include "sort/host.hpp"

#include "sort/operation.hpp"

namespace clsift::core {
namespace {

using HostArray = std::optional<HostRows>;

// The arrays of a call, or of one piece of it.
struct HostArrays {
  HostArray keys;
  HostArray values;
  HostArray sorted_keys;
  HostArray sorted_values;
  HostArray indices;

  [[nodiscard]] HostArrays block(const RowBlock& block) const {
    const auto cut = [&](const HostArray& array) {
      return array ? HostArray(array->block(block)) : std::nullopt;
    };
    return {cut(keys), cut(values), cut(sorted_keys), cut(sorted_values), cut(indices)};
  }
};

HostArray host_array(std::byte* data, const std::optional<Rows>& rows) {
  return rows ? HostArray({data, *rows}) : std::nullopt;
}

bool is_in_place(const HostArray& input, const HostArray& output) {
  return input && output && input->data == output->data;
}

SortJob job_on_device(const Device& device, const HostArrays& piece, bool descending) {
  const auto layout = [&](const HostArray& array) {
    return array ? std::optional(device_layout(device, array->rows)) : std::nullopt;
  };
  return {layout(piece.keys).value(),  layout(piece.values),  layout(piece.sorted_keys),
          layout(piece.sorted_values), layout(piece.indices), descending};
}

void add_pair(Footprint& footprint, const HostArray& input, const HostArray& output) {
  if (input) footprint.add_array(input->rows.bytes());
  if (output && !is_in_place(input, output)) footprint.add_array(output->rows.bytes());
}

std::pair<DeviceMem, DeviceMem> attach_pair(Lane& lane, const HostArray& input,
                                            const HostArray& output) {
  if (is_in_place(input, output)) {
    const DeviceMem both = lane.update(output.value()).mem;
    return {both, both};
  }
  return {input ? lane.input(*input).mem : DeviceMem{},
          output ? lane.output(*output).mem : DeviceMem{}};
}

}  // namespace

Outcome sort_on_host(Runtime& runtime, const SortJob& job, const SortPointers& data,
                     const std::string& requested_variant) {
  const auto& variant = sort_operation().choose(runtime, job, requested_variant);
  Pipeline pipeline(runtime);
  if (job.keys.size() == 0) return pipeline.finish(variant.info.name);

  const HostArrays all{host_array(data.keys, job.keys), host_array(data.values, job.values),
                       host_array(data.sorted_keys, job.sorted_keys),
                       host_array(data.sorted_values, job.sorted_values),
                       host_array(data.indices, job.indices)};
  const auto launcher_for = [&](const HostArrays& piece) {
    return sort_operation().make(runtime, variant,
                                 job_on_device(runtime.device(), piece, job.descending));
  };
  const auto footprint_of = [&](std::int64_t rows) {
    const HostArrays piece = all.block(first_block(job.keys, rows));
    Footprint footprint;
    add_pair(footprint, piece.keys, piece.sorted_keys);
    add_pair(footprint, piece.values, piece.sorted_values);
    add_pair(footprint, {}, piece.indices);
    return footprint.add_scratch(launcher_for(piece)->workspace_bytes());
  };
  // Fewer interleaved rows than a cache line holds would read each line several times.
  constexpr std::int64_t kCacheLine = 64;
  const std::int64_t efficient = job.keys.interleaved() ? kCacheLine / bytes_of(job.keys.dtype) : 1;
  const std::int64_t piece_rows =
      pipeline.fit({1, efficient, job.keys.count()}, footprint_of, "one row");

  for_each_block(job.keys, piece_rows, [&](const RowBlock& block) {
    const HostArrays piece = all.block(block);
    const auto launcher = launcher_for(piece);
    Lane& lane = pipeline.begin_piece();
    const auto [keys, sorted_keys] = attach_pair(lane, piece.keys, piece.sorted_keys);
    const auto [values, sorted_values] = attach_pair(lane, piece.values, piece.sorted_values);
    const DeviceMem indices = attach_pair(lane, {}, piece.indices).second;
    launcher->enqueue(pipeline.chain(), {keys, values, sorted_keys, sorted_values, indices},
                      lane.scratch(launcher->workspace_bytes()));
    const std::int64_t rows_done = block.first_row + piece.keys.value().rows.count();
    pipeline.end_piece(static_cast<double>(rows_done) / static_cast<double>(job.keys.count()));
  });
  return pipeline.finish(variant.info.name);
}

}  // namespace clsift::core
