#include "support/filter2d.hpp"

#include <doctest/doctest.h>

#include "reference/filter2d.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

std::string options_text(const Filter2dOptions& options) {
  std::string text = text_of(
      "window ", options.window[0], "x", options.window[1], ", ", describe(options.statistic),
      ", method ", static_cast<int>(options.method), ", axes ", options.axes[0], ",",
      options.axes[1], ", edge ", static_cast<int>(options.edge), ", fill ", options.fill,
      ", min_count ", options.min_count, options.nan == NanRule::omit ? ", omit NaN" : "",
      options.residual ? ", residual" : "");
  if (options.before)
    text += text_of(", before ", options.before->at(0), "x", options.before->at(1));
  return text;
}

}  // namespace

Report check_filter2d(const Caller& caller, const Array& input, Array& output,
                      const Filter2dOptions& options) {
  Call call(caller, options.variant, options_text(options));
  const Report report = call.run_one_to_one<Filter2dPlan, filter2d>(input, output, options, {});
  const std::string fault = reference::filter2d_fault(input.view(), output.view(), options);
  CHECK_MESSAGE(fault.empty(), call.text(), "\n", fault);
  return report;
}

Report check_filter2d(const Caller& caller, const Array& input, const Filter2dOptions& options) {
  Array output(filter2d_output_layout(input.layout(), options));
  return check_filter2d(caller, input, output, options);
}

}  // namespace clsift::test
