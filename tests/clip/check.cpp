#include "check.hpp"

#include <doctest/doctest.h>

#include "reference/clip.hpp"
#include "reference/whole_rows.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

using reference::for_each_clip_result;

std::string clip_options_text(const ClipOptions& options) {
  return text_of("sigma ", options.sigma_low.value_or(options.sigma), " and ",
                 options.sigma_high.value_or(options.sigma), ", rounds ", options.rounds,
                 options.center == Center::mean ? ", from the mean" : "",
                 options.spread == Spread::mad ? ", by the MAD" : "", ", ",
                 describe_axes(options.axis, options.axes));
}

}  // namespace

DType type_of_clip_result(std::string_view name, DType input) {
  return name == "mask" ? DType::uint8 : name == "count" ? DType::int64 : working_dtype(input);
}

Clipped all_clip_results(const Array& input, const ClipOptions& options) {
  const Layout& layout = input.layout();
  Clipped results;
  const auto make = [&](std::string_view name, std::optional<Array>& result) {
    result.emplace(type_of_clip_result(name, layout.dtype()),
                   name == "mask" ? layout.shape() : reference::WholeRows(layout, options).shape());
  };
  for_each_clip_result(make, results);
  return results;
}

ClipResults<View> views_of(Clipped& results) {
  ClipResults<View> views;
  const auto look = [](auto, std::optional<Array>& result, std::optional<View>& view) {
    if (result) view = result->view();
  };
  for_each_clip_result(look, results, views);
  return views;
}

Report check_clip(const Caller& caller, const Array& input, Clipped& results,
                  const ClipOptions& options) {
  Call call(caller, options.variant, clip_options_text(options));
  const Operand& in = call.reads("input", &input);
  ClipResults<const Operand*> operands;
  ClipResults<ConstView> written;
  const auto declare = [&](const char* name, auto& result, auto& operand, auto& view) {
    operand = &call.writes(name, if_present(result));
    view = view_if_present(result);
  };
  for_each_clip_result(declare, results, operands, written);
  const Report report = call.run(
      [&] {
        ClipResults<View> views;
        for_each_clip_result([](auto, auto& operand, auto& view) { view = (*operand)->view; },
                             operands, views);
        return clip(caller.context, *in.view, views, options);
      },
      [&] {
        ClipResults<Layout> layouts;
        ClipBuffers buffers{in.mem};
        const auto place = [](auto, auto& operand, auto& layout, Mem& mem) {
          layout = (*operand)->layout;
          mem = (*operand)->mem;
        };
        for_each_clip_result(place, operands, layouts, buffers);
        const ClipPlan plan(caller.context, *in.layout, layouts, options);
        plan.enqueue(caller.context.queue(), buffers, call.workspace_for(plan)).wait();
      });
  const std::string fault = reference::clip_fault(input.view(), written, options);
  CHECK_MESSAGE(fault.empty(), call.text(), "\n", fault);
  return report;
}

Clipped check_clip(const Caller& caller, const Array& input, const ClipOptions& options) {
  Clipped results = all_clip_results(input, options);
  check_clip(caller, input, results, options);
  return results;
}

}  // namespace clsift::test
