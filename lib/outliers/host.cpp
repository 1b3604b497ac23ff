#include "outliers/host.hpp"

#include <vector>

#include "detect/hit_collector.hpp"
#include "filter/choice.hpp"
#include "outliers/launcher.hpp"
#include "stats/host.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kTotalBytes = sizeof(std::int64_t);

// The job on a block of its rows, with lists on the device that are only as long as a batch.
OutliersJob piece_of(const Device& device, const OutliersJob& job, const OutliersArrays& arrays,
                     const RowBlock& block, const HitCollector& collector) {
  const auto on_device = [&](const HostRows& host) {
    return device_layout(device, host.block(block).rows);
  };
  OutliersJob piece = job;
  const Rows input = on_device(arrays.input);
  const DType working = job.residuals().dtype;
  piece.baseline.set_rows(input,
                          input.with_length(job.residuals().length).with_dtype(working).packed());
  const std::int64_t batch = collector.batch_for(piece.residuals().size());
  piece.hits = Rows::dense(DType::int64, batch, 2);
  if (arrays.scores) piece.scores = Rows::dense(working, batch, 1);
  if (arrays.centers) piece.centers = on_device(*arrays.centers);
  if (arrays.scales) piece.scales = on_device(*arrays.scales);
  return piece;
}

Footprint footprint_of(const OutliersJob& piece, std::int64_t workspace_bytes) {
  Footprint footprint;
  footprint.add_array(piece.input().bytes()).add_scratch(workspace_bytes);
  footprint.add_scratch(piece.hits.bytes()).add_scratch(kTotalBytes);
  for (const auto& rows : {piece.scores, piece.centers, piece.scales}) {
    if (rows) footprint.add_scratch(rows->bytes());
  }
  return footprint;
}

OutliersBuffers attach(Lane& lane, const OutliersJob& piece, const OutliersArrays& arrays,
                       const RowBlock& block) {
  OutliersBuffers buffers{lane.input(arrays.input.block(block)).mem,
                          lane.scratch(piece.hits.bytes()), lane.scratch(kTotalBytes)};
  if (piece.scores) buffers.scores = lane.scratch(piece.scores->bytes());
  if (arrays.centers) buffers.centers = lane.output(arrays.centers->block(block)).mem;
  if (arrays.scales) buffers.scales = lane.output(arrays.scales->block(block)).mem;
  return buffers;
}

// Brings a batch of scores to the caller's entries from `at` on.
void fetch_scores(Lane& lane, DeviceMem source, const HostRows& scores, std::int64_t at,
                  std::int64_t count) {
  const Rows batch = Rows::dense(scores.rows.dtype, count, 1);
  std::vector<std::byte> staged(batch.bytes());
  lane.read(source, staged.data(), batch.bytes());
  copy_elements({staged.data(), batch}, scores.block({at, {at}, {count}}));
}

}  // namespace

Outcome outliers_on_host(Runtime& runtime, const OutliersJob& job, const OutliersArrays& arrays,
                         const std::string& requested_variant) {
  const Device& device = runtime.device();
  const FilterVariant& filter =
      choose_filter(runtime, job.baseline.sliding, requested_variant, Use::once);
  const StatsVariant& stats = choose_stats_for_pieces(runtime, median_job(job), "auto");
  HitCollector collector(runtime, arrays.hits);
  Pipeline pipeline(runtime);
  const Rows& input = arrays.input.rows;
  const bool has_row_results = arrays.centers || arrays.scales;
  if ((has_row_results ? input.count() : input.size()) == 0)
    return pipeline.finish(filter.info.name);

  const auto footprint_of_rows = [&](std::int64_t rows) {
    const OutliersJob piece = piece_of(device, job, arrays, first_block(input, rows), collector);
    return footprint_of(piece, OutliersLauncher(runtime, piece, filter, stats).workspace_bytes());
  };
  const std::int64_t rows =
      pipeline.fit(whole_row_pieces(device, input), footprint_of_rows, "one row");

  for_each_block(input, rows, [&](const RowBlock& block) {
    const OutliersJob piece = piece_of(device, job, arrays, block, collector);
    const auto launcher = std::make_shared<OutliersLauncher>(runtime, piece, filter, stats);
    Lane& lane = pipeline.begin_piece();
    const OutliersBuffers buffers = attach(lane, piece, arrays, block);
    const DeviceMem workspace = lane.scratch(launcher->workspace_bytes());
    launcher->enqueue(pipeline.chain(), buffers, workspace);

    HitCollector::Piece found{.list = buffers.hits,
                              .total = buffers.total,
                              .batch = piece.hits.count(),
                              .first_row = block.first_row};
    found.relist = [=](Chain& chain, std::int64_t listed) {
      launcher->list_hits(chain, buffers, workspace, listed);
    };
    if (arrays.scores) {
      found.on_batch = [&lane, &arrays, buffers](std::int64_t at, std::int64_t count) {
        fetch_scores(lane, buffers.scores, *arrays.scores, at, count);
      };
    }
    const auto done = static_cast<double>(block.first_row + piece.input().count());
    collector.end_piece(pipeline, lane, done / static_cast<double>(input.count()), found);
  });
  Outcome outcome = pipeline.finish(filter.info.name);
  outcome.hits = collector.total();
  return outcome;
}

}  // namespace clsift::core
