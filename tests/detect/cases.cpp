#include "cases.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "reference/detect.hpp"
#include "reference/events.hpp"
#include "reference/row.hpp"
#include "support/compare.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

// How far each hit lies past its threshold.
std::vector<double> excesses_of(const DetectCase& search, std::int64_t row,
                                const std::vector<std::int64_t>& hits) {
  const auto threshold = [&](const Threshold& shared, const std::optional<Array>& by_row,
                             double otherwise) {
    return static_cast<double>(by_row ? by_row->get(row)
                                      : reference::number_of(shared).value_or(otherwise));
  };
  const double above = threshold(search.options.above, search.above, HUGE_VAL);
  const double below = threshold(search.options.below, search.below, -HUGE_VAL);
  const reference::Row values(search.input.view(), search.options.axis, row);
  std::vector<double> excesses;
  for (const std::int64_t position : hits) {
    const auto value = static_cast<double>(values[position]);
    excesses.push_back(std::max(value - above, below - value));
  }
  return excesses;
}

std::string options_text(const DetectOptions& options) {
  const auto text = [](const Threshold& threshold) {
    const std::optional<Number> number = reference::number_of(threshold);
    return number ? number->text() : "unset";
  };
  return text_of("axis ", options.axis, ", above ", text(options.above), ", below ",
                 text(options.below), ", output ", static_cast<int>(options.output), ", merge_gap ",
                 options.merge_gap, options.carry_flags ? ", carry flags" : "");
}

}  // namespace

std::vector<Number> expected_entries(const DetectCase& search) {
  const DetectOptions& options = search.options;
  const RowThresholds<ConstView> by_row{view_if_present(search.above),
                                        view_if_present(search.below)};
  std::vector<Number> entries;
  const std::int64_t rows = reference::row_count(search.input.layout(), options.axis);
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto hits = reference::detect_row(search.input.view(), row, options, by_row);
    if (options.output == Output::events) {
      reference::append_events(entries, row, hits, excesses_of(search, row, hits),
                               options.merge_gap);
    } else if (options.output == Output::hits) {
      for (const std::int64_t position : hits) entries.insert(entries.end(), {row, position});
    } else {
      entries.emplace_back(reference::summary(hits, options.output));
    }
  }
  return entries;
}

Extents list_shape(Output output, const std::vector<Number>& entries) {
  if (output == Output::hits) return {std::ssize(entries) / 2, 2};
  return output == Output::events ? Extents{std::ssize(entries) / 4, 4} : Extents{};
}

void check_detect(const Caller& caller, const DetectCase& search, Array output,
                  const std::vector<Number>& entries) {
  const Context& context = caller.context;
  const DetectOptions& options = search.options;
  // Entries past the last hit stay as they are.
  Array expected = output;
  for (std::int64_t i = 0; i < std::min<std::int64_t>(std::ssize(entries), output.size()); ++i)
    expected.set(i, options.carry_flags && output.get(i) != 0 ? 1 : entries[i]);

  Call call(caller, options.variant, options_text(options));
  const Operand& in = call.reads("input", &search.input);
  const Operand& above = call.reads("above", if_present(search.above));
  const Operand& below = call.reads("below", if_present(search.below));
  const Operand& out = call.writes("output", &output);
  const auto on_host = [&] {
    return detect(context, *in.view, *out.view, options, {above.view, below.view});
  };
  const auto planned = [&](Mem total) {
    const DetectPlan plan(context, *in.layout, *out.layout, options, {above.layout, below.layout});
    plan.enqueue(context.queue(), {in.mem, above.mem, below.mem, out.mem, total},
                 call.workspace_for(plan))
        .wait();
  };
  const Extents list = list_shape(options.output, entries);
  const Report report =
      list.empty() ? call.run(on_host, [&] { planned({}); }) : call.run_listing(on_host, planned);
  INFO(call.text());
  CHECK(report.hits == (list.empty() ? 0 : list[0]));
  check_equal(output, expected, "the reference");
}

void check_detect(const Caller& caller, const DetectCase& search) {
  const std::vector<Number> entries = expected_entries(search);
  const Extents list = list_shape(search.options.output, entries);
  const Extents shape = list.empty() ? Extents{entries.size()} : list;
  check_detect(caller, search, Array(output_dtype(search.options.output), shape), entries);
}

}  // namespace clsift::test
