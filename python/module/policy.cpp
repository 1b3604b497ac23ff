// The library's limits, defaults and doubts, which the package only words and passes on.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <clsift/doubts.hpp>

#include "module.hpp"

namespace clsift::python {

void bind_policy(nb::module_& module) {
  using Numbers = std::vector<std::int64_t>;
  module.attr("MAX_WINDOW") = CLSIFT_MAX_WINDOW;
  module.attr("MAX_DIMENSIONS") = CLSIFT_MAX_DIMENSIONS;
  module.attr("MAX_MATCH_VALUES") = CLSIFT_MAX_MATCH_VALUES;
  module.attr("MAX_EXACT_INTEGER") = CLSIFT_MAX_EXACT_INTEGER;
  module.def("default_before", default_before);
  module.def("span_doubt", span_doubt);
  module.def("axis_doubt",
             [](const Numbers& window, const Numbers& shape) { return axis_doubt(window, shape); });
  module.def("noise_doubt", [](const Numbers& rows, bool is_by_window) {
    return noise_doubt(rows, is_by_window ? Noise::window : Noise::residual);
  });
  module.def("rounding_doubt", [](nb::handle x) {
    const View view = host_view(x);
    // No call has checked the array yet, and a view holds only so many of its axes.
    return view.get()->layout.ndim > CLSIFT_MAX_DIMENSIONS ? "" : rounding_doubt(view);
  });
  module.def(
      "share_lost_to_nans",
      [](nb::handle x, nb::handle result, nb::handle ranges, std::int64_t min_count) {
        std::optional<ConstView> windows;
        if (!ranges.is_none()) windows = host_view(ranges);
        return share_lost_to_nans(host_view(x), host_view(result), windows, min_count);
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace clsift::python
