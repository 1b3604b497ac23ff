#include "filter/host.hpp"

#include <algorithm>
#include <vector>

#include "filter/choice.hpp"
#include "filter/launcher.hpp"

namespace clsift::core {
namespace {

// Each stretch of a signal reads a window's worth of samples again, so it should be this many long.
constexpr std::int64_t kWindowsInAStretch = 16;
constexpr std::int64_t kShortestEfficientStretch = 1024;

struct PieceShape {
  std::int64_t rows;
  std::int64_t windows;
};

// Some consecutive windows of some rows.
struct Piece {
  FilterJob job;
  HostRows input;
  HostRows output;
  std::shared_ptr<std::vector<std::byte>> gathered{};  // Owns `input`, if that is a copy.
};

// A stretch holds only its own end of the signal, but `wrap` pads with the other one.
void gather_wrapped(Piece& piece, const HostRows& signals, std::int64_t first_sample) {
  SlidingJob& sliding = piece.job.sliding;
  const std::int64_t period = signals.rows.length;
  const Rows rows = signals.rows.with_length(sliding.output.length + sliding.window - 1).packed();
  piece.gathered = std::make_shared<std::vector<std::byte>>(rows.bytes());
  piece.input = {piece.gathered->data(), rows};
  for (std::int64_t done = 0; done < rows.length;) {
    const std::int64_t source = (first_sample + done + period) % period;
    const std::int64_t run = std::min(rows.length - done, period - source);
    copy_elements(signals.columns(source, run), piece.input.columns(done, run));
    done += run;
  }
  sliding.lead = 0;
}

class Cutter {
 public:
  Cutter(const Device& device, const FilterJob& job, const HostRows& input, const HostRows& output)
      : device_(device), job_(job), input_(input), output_(output) {}

  // Sizes count windows. A signal under two windows long is not cut, since its padding may repeat.
  [[nodiscard]] PieceSizes sizes() const {
    const bool can_cut = input_.rows.length >= 2 * job_.sliding.window;
    return {can_cut ? 1 : windows(), efficient_stretch(), input_.rows.count() * windows()};
  }

  // A piece grows first in the direction in which memory runs.
  [[nodiscard]] PieceShape shape(std::int64_t size) const {
    const std::int64_t stretch = input_.rows.interleaved() ? efficient_stretch() : windows();
    const std::int64_t rows = std::clamp<std::int64_t>(size / stretch, 1, input_.rows.count());
    return {rows, rows < input_.rows.count() ? std::min(size, stretch) : size / rows};
  }

  [[nodiscard]] Piece cut(const RowBlock& block, std::int64_t begin, std::int64_t end) const {
    const SlidingJob& whole = job_.sliding;
    const std::int64_t length = input_.rows.length;
    const std::int64_t first = begin - whole.lead;
    const std::int64_t past = end - whole.lead + whole.window - 1;
    // A padded piece holds a whole window of real samples, for the padding to repeat.
    const std::int64_t from = std::max<std::int64_t>(std::min(first, length - whole.window), 0);
    const std::int64_t to = std::min(std::max(past, whole.window), length);
    Piece piece{job_, input_.block(block).columns(from, to - from), {}};
    FilterJob& job = piece.job;
    job.sliding.lead = from - first;
    if (begin > 0) job.held_before = 0;
    if (end < windows()) job.held_after = 0;
    piece.output = output_.block(block).columns(job_.held_before + begin - job.held_before,
                                                job.held_before + end - begin + job.held_after);
    job.set_rows(piece.input.rows, piece.output.rows);
    if (whole.edge == CLSIFT_EDGE_WRAP && end - begin < windows() && (first < 0 || past > length)) {
      gather_wrapped(piece, input_.block(block), first);
    }
    job.set_rows(device_layout(device_, piece.input.rows),
                 device_layout(device_, piece.output.rows));
    return piece;
  }

  // No piece of this size is larger than this one, which has the whole overlap and both held edges.
  [[nodiscard]] FilterJob largest_job(std::int64_t size) const {
    const PieceShape largest = shape(size);
    const RowBlock block = first_block(input_.rows, largest.rows);
    const std::int64_t samples = largest.windows < windows()
                                     ? largest.windows + job_.sliding.window - 1
                                     : input_.rows.length;
    const std::int64_t outputs = job_.held_before + largest.windows + job_.held_after;
    FilterJob job = job_;
    job.set_rows(device_layout(device_, input_.block(block).rows.with_length(samples)),
                 device_layout(device_, output_.block(block).rows.with_length(outputs)));
    return job;
  }

  [[nodiscard]] std::int64_t windows() const { return job_.sliding.output.length; }

 private:
  [[nodiscard]] std::int64_t efficient_stretch() const {
    return std::min(windows(),
                    std::max(kWindowsInAStretch * job_.sliding.window, kShortestEfficientStretch));
  }

  const Device& device_;
  const FilterJob& job_;
  const HostRows& input_;
  const HostRows& output_;
};

}  // namespace

Outcome filter_on_host(Runtime& runtime, const FilterJob& job, const HostRows& input,
                       const HostRows& output, const std::string& requested_variant) {
  const FilterVariant& variant = choose_filter(runtime, job.sliding, requested_variant, Use::once);
  Pipeline pipeline(runtime);
  if (job.output.size() == 0) return pipeline.finish(variant.info.name);

  const Cutter cutter(runtime.device(), job, input, output);
  const auto footprint_of = [&](std::int64_t size) {
    const FilterJob largest = cutter.largest_job(size);
    return Footprint()
        .add_array(largest.sliding.input.bytes())
        .add_array(largest.output.bytes())
        .add_scratch(make_filter_launcher(runtime, variant, largest)->workspace_bytes());
  };
  const PieceShape shape = cutter.shape(pipeline.fit(cutter.sizes(), footprint_of, "one window"));
  // Stretches of equal length, so that the last is no sliver.
  const std::int64_t stretch =
      ceil_div(cutter.windows(), ceil_div(cutter.windows(), shape.windows));

  std::int64_t done = 0;
  for_each_block(input.rows, shape.rows, [&](const RowBlock& block) {
    for (std::int64_t begin = 0; begin < cutter.windows(); begin += stretch) {
      const Piece piece = cutter.cut(block, begin, std::min(begin + stretch, cutter.windows()));
      const std::shared_ptr launcher = make_filter_launcher(runtime, variant, piece.job);
      Lane& lane = pipeline.begin_piece();
      const FilterBuffers buffers{lane.input(piece.input).mem, lane.output(piece.output).mem};
      launcher->enqueue(pipeline.chain(), buffers, lane.scratch(launcher->workspace_bytes()));
      done += piece.output.rows.size();
      pipeline.end_piece(static_cast<double>(done) / static_cast<double>(job.output.size()),
                         [launcher, keep_alive = piece.gathered] {});
    }
  });
  return pipeline.finish(variant.info.name);
}

}  // namespace clsift::core
