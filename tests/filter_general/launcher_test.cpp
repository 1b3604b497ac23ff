// What the rest of the filter relies on: the buffer of gaps, the workspace, and shared programs.
#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "filter/table.hpp"
#include "runtime/launching/queue.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

constexpr clsift_statistic kMedian{.kind = CLSIFT_QUANTILE, .fraction = 0.5};
constexpr clsift_statistic kTrimmedMean{.kind = CLSIFT_TRIMMED_MEAN, .fraction = 0.25};

std::unique_ptr<core::Launcher> launcher_for(const Target& target, std::int64_t rows,
                                             std::int64_t length, std::int64_t window,
                                             const clsift_statistic& statistic) {
  core::filter::SlidingJob job;
  job.input = job.output = core::Rows::dense(DType::float32, rows, length);
  job.window = window;
  job.lead = job.before = window / 2;
  job.statistic = core::checked_statistic(statistic, CLSIFT_NAN_PROPAGATE);
  const core::Runtime& runtime = runtime_of(target.context);
  return choose(runtime, core::filter::table(), job, "general", core::Use::plan).make(runtime, job);
}

// The outputs for a constant signal of 1, where one block is marked; the others start as 0.
std::vector<float> mend_one_block(const Target& target, std::int64_t rows, std::int64_t blocks,
                                  std::int64_t marked, const clsift_statistic& statistic) {
  core::Runtime& runtime = runtime_of(target.context);
  const auto launcher =
      launcher_for(target, rows, blocks * core::shared::GAP_SEGMENT, 31, statistic);
  std::vector<float> results(rows * blocks * core::shared::GAP_SEGMENT);
  const Buffer output(target.context, results.size() * sizeof(float));
  const Buffer input(target.context, results.size() * sizeof(float));
  const Buffer gaps(target.context, rows * blocks);
  const Buffer workspace(target.context, launcher->workspace().bytes());
  const auto queue = runtime.borrow_queue();
  const auto chain = queue->chain(runtime, core::Chain::Mode::run);
  std::vector<std::uint8_t> marks(rows * blocks);
  marks.at(marked) = 1;
  gaps.write(marks);
  input.write(std::vector<float>(results.size(), 1));
  output.write(results);
  launcher->enqueue(*chain, {core::DeviceMem{input.get()}, {output.get()}, {gaps.get()}},
                    {workspace.get()});
  queue->finish();
  output.read(results);
  return results;
}

}  // namespace

TEST_CASE("with a buffer of gaps, it writes the marked block and little else") {
  constexpr std::int64_t kBlocks = 120;
  constexpr std::int64_t kTwoTiles = 2 * 4096;
  on_each_target([&](const Target& target) {
    Random random(1);
    for (int round = 0; round < 16; ++round) {
      const std::int64_t rows = random.one_of<std::int64_t>({1, 3, kBlocks});
      const std::int64_t marked = random.one_of({kBlocks - 1, random.between(0, kBlocks - 1)});
      const std::vector<float> results = mend_one_block(target, rows, kBlocks / rows, marked,
                                                        round % 2 == 0 ? kMedian : kTrimmedMean);
      const auto block = results.begin() + marked * core::shared::GAP_SEGMENT;
      CHECK(std::count(block, block + core::shared::GAP_SEGMENT, 1.0F) ==
            core::shared::GAP_SEGMENT);
      const auto written = std::count(results.begin(), results.end(), 1.0F);
      CHECK(written <= kTwoTiles);
      CHECK(written + std::count(results.begin(), results.end(), 0.0F) == std::ssize(results));
    }
  });
}

// In float64 a window's cuts have 24 bytes, which few offsets in a workspace are multiples of.
TEST_CASE("a float64 mean is right wherever its workspace and that one's parts start") {
  on_each_target([](const Target& target) {
    const Context& context = target.context;
    if (skips_type(context, DType::float64)) return;
    const FilterOptions options{
        .window = 2, .statistic = TrimmedMean{0}, .edge = Edge::valid, .variant = "general"};
    for (const std::int64_t length : {16, 32, 48}) {
      std::vector<double> ramp(length);
      std::iota(ramp.begin(), ramp.end(), 0.0);
      std::vector<double> expected(length - 1);
      std::iota(expected.begin(), expected.end(), 0.5);
      const FilterPlan plan(context, view(ramp).layout(), options);
      const Buffer input(context, length * sizeof(double));
      input.write(ramp);
      for (const std::uint64_t offset : {0, 16, 32}) {
        const Buffer output(context, expected.size() * sizeof(double));
        const Buffer workspace(context, offset + plan.workspace_bytes());
        plan.enqueue(context.queue(), input, output, workspace.at(offset)).wait();
        std::vector<double> means(expected.size());
        output.read(means);
        CHECK(means == expected);
      }
    }
  });
}

TEST_CASE("the workspace stops growing with the signal, and is small for a small job") {
  on_each_target([](const Target& target) {
    for (const std::int64_t window : {9, 2001, 100001}) {
      const auto bytes = [&](std::int64_t length) {
        return launcher_for(target, 1, length, window, kTrimmedMean)->workspace().bytes();
      };
      CHECK(bytes(std::int64_t{1} << 40) <= bytes(std::int64_t{1} << 32) * 101 / 100);
      CHECK(bytes(100) <= 32 * (window + 4096));
    }
  });
}

TEST_CASE("a new window or statistic compiles nothing") {
  on_each_target([](const Target& target) {
    bool may_compile = true;
    const Context context =
        target.new_context({.cache_dir = "", .progress = [&](Stage stage, double) {
                              return stage != Stage::compiling || may_compile;
                            }});
    const FilterPlan first(context, Layout(DType::float32, {100}),
                           {.window = 5, .statistic = TrimmedMean{0.2}, .variant = "general"});
    may_compile = false;
    for (const std::int64_t window : {1, 77, 1500}) {
      CHECK_NOTHROW(FilterPlan(context, Layout(DType::float32, {3, 5000}),
                               {.window = window, .variant = "general"}));
    }
  });
}

TEST_CASE("a host call keeps within a small memory limit") {
  constexpr std::int64_t kLimit = 600'000;
  on_each_target([&](const Target& target) {
    const ScopedMemoryLimit limit(target.context, kLimit);
    Random random(2);
    for (const std::int64_t window : {100, 4000}) {
      for (const Extents& shape : {Extents{120000}, Extents{12000, 10}}) {
        Array input(DType::float32, shape);
        fill_randomly(input, random, {.nans = 0.01});
        const FilterOptions options{.window = window,
                                    .statistic = TrimmedMean{0.1},
                                    .axis = 0,
                                    .nan = NanRule::omit,
                                    .variant = "general"};
        const Report report = check_filter(target.context, input, options, random);
        CHECK(report.pieces > 1);
        CHECK(report.device_bytes <= kLimit);
      }
    }
  });
}
