#include "support/filter2d.hpp"

#include <doctest/doctest.h>

#include "reference/filter2d.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

std::string joined(const auto& numbers) {
  std::string text;
  for (const auto number : numbers) text += text_of(text.empty() ? "" : ",", number);
  return text;
}

template <std::size_t Axes>
std::string options_text(const FootprintOptions<Axes>& options) {
  return text_of(options.footprint ? "footprint " : "window ", joined(options.sides()), ", ",
                 describe(options.statistic), ", method ", static_cast<int>(options.method),
                 ", axes ", joined(options.axes), ", edge ", static_cast<int>(options.edge),
                 ", fill ", options.fill, ", min_count ", options.min_count,
                 options.nan == NanRule::omit ? ", omit NaN" : "",
                 options.residual ? ", residual" : "",
                 options.before ? ", before " + joined(*options.before) : "");
}

}  // namespace

template <std::size_t Axes>
Report check_footprint(const Caller& caller, const Array& input, Array& output,
                       const FootprintOptions<Axes>& options) {
  Call call(caller, options.variant, options_text(options));
  const Report report = call.run_one_to_one<FootprintPlan<Axes>, detail::filter_footprint<Axes>>(
      input, output, options, {});
  const std::string fault =
      reference::FootprintFilter<Axes>(input.view(), options).fault_in(output.view());
  CHECK_MESSAGE(fault.empty(), call.text(), "\n", fault);
  return report;
}

template Report check_footprint(const Caller&, const Array&, Array&, const Filter2dOptions&);
template Report check_footprint(const Caller&, const Array&, Array&, const Filter3dOptions&);

Report check_filter2d(const Caller& caller, const Array& input, const Filter2dOptions& options) {
  Array output(filter2d_output_layout(input.layout(), options));
  return check_footprint(caller, input, output, options);
}

Report check_filter3d(const Caller& caller, const Array& input, const Filter3dOptions& options) {
  Array output(filter3d_output_layout(input.layout(), options));
  return check_footprint(caller, input, output, options);
}

Array ball(int dimensions, std::int64_t radius, std::int64_t inner) {
  const std::int64_t side = 2 * radius + 1;
  return Array::generated(DType::uint8, std::vector(dimensions, side), [&](std::int64_t cell) {
    std::int64_t squares = 0;
    for (int d = 0; d < dimensions; ++d, cell /= side)
      squares += (cell % side - radius) * (cell % side - radius);
    return squares >= inner * inner && squares <= radius * radius ? 1 : 0;
  });
}

}  // namespace clsift::test
