#include "stats/host.hpp"

#include "stats/variants.hpp"

namespace clsift::core {

PieceSizes whole_row_pieces(const Device& device, const Rows& rows) {
  // Interleaved rows share their cache lines, and a CPU wants a vector of them for each core.
  const std::int64_t together = device.vector_cpu ? 16 * device.compute_units : 64;
  return {1, rows.interleaved() ? together : 1, rows.count()};
}

const StatsVariant& choose_stats_for_pieces(Runtime& runtime, const StatsJob& job,
                                            const std::string& requested) {
  const auto& operation = stats_operation();
  const StatsVariant& variant = operation.choose(runtime, job, requested);
  const bool crowds =
      is_auto(requested) && runtime.max_memory() > 0 &&
      operation.make(runtime, variant, job)->workspace_bytes() > runtime.max_memory() / 2;
  return crowds ? operation.choose(runtime, job, "split") : variant;
}

Outcome stats_on_host(Runtime& runtime, const StatsJob& job, const HostRows& input,
                      const HostRows& output, const std::string& requested_variant) {
  const Device& device = runtime.device();
  const StatsVariant& variant = choose_stats_for_pieces(runtime, job, requested_variant);
  Pipeline pipeline(runtime);
  if (job.output.size() == 0) return pipeline.finish(variant.info.name);

  const auto launcher_for = [&](const RowBlock& block) {
    return stats_operation().make(runtime, variant,
                                  {device_layout(device, input.block(block).rows),
                                   device_layout(device, output.block(block).rows), job.statistic});
  };
  const auto footprint_of = [&](std::int64_t rows) {
    const RowBlock block = first_block(input.rows, rows);
    return Footprint()
        .add_array(input.block(block).rows.bytes())
        .add_array(output.block(block).rows.bytes())
        .add_scratch(launcher_for(block)->workspace_bytes());
  };
  const std::int64_t rows =
      pipeline.fit(whole_row_pieces(device, input.rows), footprint_of, "one row");

  for_each_block(input.rows, rows, [&](const RowBlock& block) {
    const auto launcher = launcher_for(block);
    const HostRows results = output.block(block);
    Lane& lane = pipeline.begin_piece();
    const StatsBuffers buffers{lane.input(input.block(block)).mem, lane.output(results).mem};
    launcher->enqueue(pipeline.chain(), buffers, lane.scratch(launcher->workspace_bytes()));
    pipeline.end_piece(static_cast<double>(block.first_row + results.rows.count()) /
                       static_cast<double>(input.rows.count()));
  });
  return pipeline.finish(variant.info.name);
}

}  // namespace clsift::core
