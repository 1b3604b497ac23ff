#include "support/filter2d.hpp"

#include <doctest/doctest.h>

#include "reference/filter2d.hpp"

namespace clsift::test {

void check_filter2d_output(const Array& input, const Array& output,
                           const Filter2dOptions& options) {
  const std::string fault = reference::filter2d_fault(input.view(), output.view(), options);
  CHECK_MESSAGE(fault.empty(), options.variant, ", window ", options.window[0], "x",
                options.window[1], ", edge ", static_cast<int>(options.edge), ": ", fault);
  CHECK(output.gaps_untouched());
}

Report check_filter2d(const Context& context, const Array& input, const Filter2dOptions& options) {
  Array output(filter2d_output_layout(input.layout(), options));
  const Report report = filter2d(context, input.view(), output.view(), options);
  check_filter2d_output(input, output, options);
  return report;
}

}  // namespace clsift::test
