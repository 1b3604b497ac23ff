#include "detect/host.hpp"

#include <algorithm>
#include <memory>

#include "detect/hit_collector.hpp"
#include "detect/variants.hpp"
#include "search/results.hpp"

namespace clsift::core {
namespace {

using std::int64_t;

// Rows that lie side by side stay together in a piece, up to this many, so that memory is read
// once, and in long runs.
constexpr int64_t kRowsAbreast = 4096;
// Fewer rows go abreast rather than cut them shorter than this.
constexpr int64_t kShortestStretch = 64;

struct PieceShape {
  int64_t rows;
  int64_t length;
};

class HostCall {
 public:
  HostCall(Runtime& runtime, const DetectJob& job, const DetectArrays& arrays,
           const std::string& variant)
      : runtime_(runtime),
        job_(job),
        arrays_(arrays),
        variant_(detect_operation().choose(runtime, job, variant)),
        collector_(runtime, arrays.output),
        pipeline_(runtime) {
    job_.limits_are_ready = true;
  }

  Outcome run() {
    if ((lists_hits() ? job_.input.size() : job_.input.count()) > 0) {
      const PieceShape shape = fit_pieces();
      for_each_block(job_.input, shape.rows,
                     [&](const RowBlock& block) { search_block(block, shape.length); });
    }
    Outcome outcome = pipeline_.finish(variant_.info.name);
    outcome.hits = collector_.total();
    return outcome;
  }

 private:
  [[nodiscard]] bool lists_hits() const { return job_.output == Output::hits; }

  [[nodiscard]] Footprint footprint(PieceShape shape) const {
    DetectJob piece = job_;
    piece.input = Rows::dense(job_.input.dtype, shape.rows, shape.length);
    Footprint footprint;
    footprint.add_array(piece.input.bytes()).add_scratch(detect_workspace_bound(piece));
    if (job_.has_row_thresholds()) footprint.add_array(piece.input.with_length(2).bytes());
    if (!lists_hits()) return footprint.add_array(shape.rows * bytes_of(job_.result.dtype));
    return footprint.add_scratch(collector_.batch_for(piece.input.size()) * int64_t{sizeof(Hit)})
        .add_scratch(sizeof(int64_t));
  }

  PieceShape fit_pieces() {
    const Rows& input = job_.input;
    const int64_t longest = std::max<int64_t>(input.length, 1);
    PieceShape shape{input.interleaved() ? std::min(input.count(), kRowsAbreast) : 1, 0};
    const auto of_length = [&](int64_t length) { return footprint({shape.rows, length}); };
    for (; shape.rows > 1; shape.rows /= 2) {
      shape.length = pipeline_.try_fit({.least = kShortestStretch, .most = longest}, of_length);
      if (shape.length > 0) break;
    }
    if (shape.length == 0) shape.length = pipeline_.fit({.most = longest}, of_length, "one value");
    if (shape.length == longest) {
      shape.rows = pipeline_.fit(
          {.least = shape.rows, .most = input.count()},
          [&](int64_t rows) {
            return footprint({rows, longest});
          },
          "one row");
    }
    return shape;
  }

  // The rows of one block, with what belongs to them.
  struct Block {
    int64_t first_row;
    HostRows input;
    HostRows results;
    std::shared_ptr<std::vector<std::byte>> limits;
  };

  void search_block(const RowBlock& rows, int64_t stretch) {
    Block& block = block_ = {rows.first_row, arrays_.input.block(rows), {}, {}};
    if (!lists_hits()) block.results = arrays_.output.block(rows);
    if (job_.carry && all_settled(job_.output, block.results)) {
      // This only makes each flag exactly 1.
      return PieceResults(job_.output, block.results).add_to_total(0);
    }
    if (job_.has_row_thresholds()) {
      block.limits = std::make_shared<std::vector<std::byte>>(
          arrays_.thresholds.block(rows).limits(job_.input.dtype, job_.shared));
    }
    const int64_t length = job_.input.length;
    if (stretch >= length) return search_piece(block, 0, length);

    if (!lists_hits() && !job_.carry) clear_results(job_.output, block.results);
    for (int64_t begin = 0; begin < length; begin += stretch) {
      if (!lists_hits() && all_settled(job_.output, block.results)) break;
      search_piece(block, begin, std::min(stretch, length - begin));
    }
    if (lists_hits() && block.input.rows.count() > 1) {
      pipeline_.drain();
      collector_.put_in_order();
    }
  }

  void search_piece(const Block& block, int64_t begin, int64_t length) {
    const int64_t rows = block.input.rows.count();
    const bool has_whole_rows = length == job_.input.length;
    const double done = (static_cast<double>(block.first_row) +
                         static_cast<double>(rows) * static_cast<double>(begin + length + 1) /
                             static_cast<double>(job_.input.length + 1)) /
                        static_cast<double>(job_.input.count());

    Lane& lane = pipeline_.begin_piece();
    const DeviceRows input = lane.input(block.input.columns(begin, length));
    DetectJob job = job_;
    job.input = input.rows;
    DetectBuffers buffers{.input = input.mem};
    if (block.limits) {
      buffers.above = lane.input({block.limits->data(), Rows::dense(job.input.dtype, rows, 2)}).mem;
    }

    if (lists_hits()) {
      const int64_t batch = collector_.batch_for(input.rows.size());
      job.result = Rows::dense(DType::int64, batch, 2);
      buffers.output = lane.scratch(job.result.bytes());
      buffers.total = lane.scratch(sizeof(int64_t));
      collector_.end_piece(pipeline_, lane, done,
                           {.list = buffers.output,
                            .total = buffers.total,
                            .batch = batch,
                            .first_row = block.first_row,
                            .first_position = begin,
                            .is_unordered = !has_whole_rows && rows > 1,
                            .relist = launch(lane, block, job, buffers)});
      return;
    }

    std::optional<PieceResults>& own = piece_results_ = std::nullopt;
    if (!has_whole_rows) own.emplace(job.output, block.results);
    job.carry = job.carry || own;
    const HostRows& results = own ? own->rows() : block.results;
    const DeviceRows output = job.carry ? lane.update(results) : lane.output(results);
    job.result = output.rows;
    buffers.output = output.mem;
    pipeline_.end_piece(done, [own, begin, in_use = launch(lane, block, job, buffers)] {
      if (own) own->add_to_total(begin);
    });
  }

  // Returns a function that launches again, and that owns what the piece uses.
  std::function<void(Chain&, int64_t)> launch(Lane& lane, const Block& block, const DetectJob& job,
                                              const DetectBuffers& buffers) {
    const std::shared_ptr launcher = detect_operation().make(runtime_, variant_, job);
    const DeviceMem workspace = lane.scratch(launcher->workspace_bytes());
    const auto again = [launcher, buffers, workspace, limits = block.limits](Chain& chain,
                                                                             int64_t listed) {
      DetectBuffers rest = buffers;
      rest.listed = listed;
      launcher->enqueue(chain, rest, workspace);
    };
    again(pipeline_.chain(), 0);
    return again;
  }

  Runtime& runtime_;
  DetectJob job_;
  const DetectArrays& arrays_;
  const Variant<DetectJob, DetectBuffers>& variant_;
  HitCollector collector_;
  // Kernels may still be using these when a call fails, so they outlive the pipeline.
  Block block_{};
  std::optional<PieceResults> piece_results_;
  Pipeline pipeline_;
};

}  // namespace

Outcome detect_on_host(Runtime& runtime, const DetectJob& job, const DetectArrays& arrays,
                       const std::string& variant) {
  runtime.device().require_type(job.input.dtype, "detect on this input");
  arrays.thresholds.check();
  return HostCall(runtime, job, arrays, variant).run();
}

}  // namespace clsift::core
