#include "reference/detect.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "call.hpp"
#include "compare.hpp"
#include "detect/cases.hpp"
#include "draw.hpp"
#include "events.hpp"
#include "internals.hpp"
#include "run.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostValues = 9000;
constexpr std::int64_t kWidestVector = 16;
constexpr std::int64_t kManyRows = 65536;

using RowHits = std::vector<std::vector<std::int64_t>>;

RowHits expected_hits(const DetectCase& search, std::int64_t rows) {
  RowThresholds<ConstView> by_row;
  if (search.above) by_row.above = search.above->view();
  if (search.below) by_row.below = search.below->view();
  RowHits hits;
  for (std::int64_t row = 0; row < rows; ++row) {
    hits.push_back(reference::detect_row(search.input.view(), row, search.options, by_row));
  }
  return hits;
}

// What the call must make of `output`.
Array expected_output(const RowHits& hits, const DetectOptions& options, Array output) {
  std::int64_t next = 0;
  for (std::int64_t row = 0; row < std::ssize(hits); ++row) {
    if (options.output != Output::hits) {
      const bool is_carried = options.carry_flags && output.get(row) != 0;
      output.set(row, is_carried ? 1 : reference::summary(hits[row], options.output));
      continue;
    }
    for (const std::int64_t position : hits[row]) {
      if (next == output.size()) return output;
      output.set(next++, row);
      output.set(next++, position);
    }
  }
  return output;
}

std::string threshold_text(const Threshold& threshold) {
  const std::optional<Number> number = reference::number_of(threshold);
  return number ? number->text() : "unset";
}

// Each way in which rows, or pieces of them, can lie is a program. Dense rows need only one.
// From kManyRows on, each output and each short length is a program too.
enum class Layouts { any, dense_rows, many_rows };

struct Searches {
  std::string variant;
  DType dtype;
  Layouts layouts;
  bool is_one_sided = false;
  DType threshold_type = dtype;  // Of those by row.
  TuningValues tuning{};

  void operator()(Job& job) const {
    Random& random = job.random;
    const Shape shape = draw_rows(random);
    DetectCase search = draw_search(shape, random);
    DetectOptions& options = search.options;
    job.describe_options(text_of("axis ", options.axis, ", above ", threshold_text(options.above),
                                 ", below ", threshold_text(options.below), ", output ",
                                 static_cast<int>(options.output),
                                 options.carry_flags ? ", carry flags" : ""));
    const RowHits hits = expected_hits(search, Layout(dtype, shape.without_axis()).size());
    std::int64_t total = 0;
    for (const auto& positions : hits) total += std::ssize(positions);

    Extents extents = shape.draw_one_a_row(random);
    if (options.output == Output::hits) {
      extents = {random.one_of<std::int64_t>({0, total, total + 5, random.between(0, total)}), 2};
    }
    Array output = draw_output(output_dtype(options.output), extents, random);
    const double flagged = random.one_of({0.1, 0.9, 1.0});
    for (std::int64_t row = 0; options.carry_flags && row < output.size(); ++row) {
      output.set(row, random.chance(flagged) ? random.one_of({1, 255}) : 0);
    }
    const Array expected = expected_output(hits, options, output);
    run(job, search, output, total);
    check_equal(output, expected, "the reference");
  }

  [[nodiscard]] Shape draw_rows(Random& random) const {
    if (layouts == Layouts::many_rows) {
      const std::int64_t rows = kManyRows + random.between(-1, 6);
      const std::int64_t length = random.between(1, 5);
      return random.one_of<Shape>({{{rows, length}, 1}, {{length, rows}, 0}});
    }
    const std::int64_t longest = random.one_of<std::int64_t>({70, 600, kMostValues});
    const std::int64_t length =
        draw_size({layouts == Layouts::any ? 0 : kWidestVector, longest}, random);
    const std::int64_t most_rows = std::max<std::int64_t>(kMostValues / (length + 3), 3);
    if (layouts == Layouts::any) return draw_shape(length, most_rows, random);
    return {{draw_size({1, most_rows}, random), length}, 1};
  }

  [[nodiscard]] DetectCase draw_search(const Shape& shape, Random& random) const {
    Array input = layouts == Layouts::any ? draw_input(dtype, shape.extents, random)
                                          : Array(dtype, shape.extents);
    DetectCase search = random_case(std::move(input), shape.draw_axis(random), variant, random);
    if (is_one_sided) {
      search.options.below = {};
      search.below.reset();
    }
    for (std::optional<Array>* by_row : {&search.above, &search.below}) {
      if (!*by_row || threshold_type == dtype) continue;
      *by_row = draw_input(threshold_type, shape.draw_one_a_row(random), random);
      fill_randomly(**by_row, random, {.infinities = 0.1, .spikes = 0.2, .ties = 0.3});
    }
    search.options.output = kAllOutputs.at(random.between(0, std::ssize(kAllOutputs) - 1));
    search.options.carry_flags = search.options.output == Output::any && random.chance(0.4);
    return search;
  }

  void run(Job& job, DetectCase& search, Array& output, std::int64_t total) const {
    const ScopedTuning scope = job.tune("detect", tuning);
    Call call(job, variant, layouts == Layouts::any ? MemoryLimits::drawn : MemoryLimits::none);
    const Operand& in = call.reads("input", &search.input);
    const Operand& above = call.reads("above", if_present(search.above));
    const Operand& below = call.reads("below", if_present(search.below));
    const Operand& out = call.writes("output", &output);
    const auto on_host = [&] {
      return detect(job.context, *in.view, *out.view, search.options, {above.view, below.view});
    };
    const auto planned = [&](Mem total_mem) {
      const DetectPlan plan(job.context, *in.layout, *out.layout, search.options,
                            {above.layout, below.layout});
      plan.enqueue(job.context.queue(), {in.mem, above.mem, below.mem, out.mem, total_mem},
                   call.workspace_for(plan))
          .wait();
    };
    if (search.options.output != Output::hits) return call.run(on_host, [&] { planned({}); });
    const std::int64_t reported = call.run_listing(on_host, planned);
    CHECK(reported == total);
  }
};

// They are joined on the host, across the seams of pieces.
void events(Job& job) {
  Random& random = job.random;
  const std::int64_t length = draw_size({0, random.one_of<std::int64_t>({70, 3000})}, random);
  const Shape shape =
      draw_shape(length, std::max<std::int64_t>(kMostValues / (length + 3), 3), random);
  DetectCase search = random_events_case(draw_input(DType::float32, shape.extents, random),
                                         shape.draw_axis(random), random);
  job.describe_options(
      text_of("events, axis ", search.options.axis, ", merge_gap ", search.options.merge_gap));
  const std::vector<Number> entries = expected_events(search);
  const std::int64_t total = std::ssize(entries) / 4;
  Array output =
      draw_output(DType::int64, {random.one_of({total + 2, random.between(0, total)}), 4}, random);
  Array expected = output;
  for (std::int64_t i = 0; i < std::min(4 * total, output.size()); ++i) expected.set(i, entries[i]);
  Call call(job, "auto");
  if (call.is_planned()) return;
  const Operand& in = call.reads("input", &search.input);
  const Operand& above = call.reads("above", if_present(search.above));
  const Operand& out = call.writes("output", &output);
  CHECK(call.run_listing(
            [&] { return detect(job.context, *in.view, *out.view, search.options, {above.view}); },
            {}) == total);
  check_equal(output, expected, "the reference");
}

Searches draw_searches(Random& random) {
  Searches set{draw_variant("detect", random), draw_type(random), Layouts::any, random.chance(0.3)};
  if (random.chance(0.5)) set.threshold_type = draw_type(random);
  set.tuning = draw_tuning("detect", random);
  return set;
}

}  // namespace

TEST_CASE("detect") {
  using enum DType;
  using enum Layouts;
  run_jobs("detect",
           {
               {800, On::all, Searches{"auto", float32, any}},
               {400, On::all, events},
               {4, On::all, Searches{"auto", float32, many_rows}},
               {60, On::all, Searches{"branch-serial", float32, dense_rows}},
               {60, On::all, Searches{"fmax-serial", float32, dense_rows}},
               {60, On::all, Searches{"max", float32, dense_rows}},
               {80, On::cpu, Searches{"branch", uint8, dense_rows, false, float32}},
               {80, On::cpu, Searches{"fmax", float64, dense_rows, true}},
               {80, On::gpu, Searches{"select", int64, dense_rows, false, float64}},
               {80, On::gpu, Searches{"fmax", float32, dense_rows, true}},
           },
           draw_searches);
}

}  // namespace clsift::test
