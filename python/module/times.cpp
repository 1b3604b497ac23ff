// Windows in time.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/variant.h>

#include "fields.hpp"

namespace clsift::python {
namespace {

template <class Element>
using Column = nb::ndarray<const Element, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Time>
std::int64_t write_time_ranges(const Column<Time>& times,
                               const std::optional<Column<bool>>& missing,
                               const RangeArray<std::int64_t>& ranges,
                               decltype(TimeWindow::span) span, std::string_view closed,
                               bool trailing, std::uint64_t threads) {
  TimeWindow window{
      .span = span, .closed = named<Closed>(closed), .trailing = trailing, .threads = threads};
  if (missing) window.missing = ConstView(missing->data(), Layout(DType::uint8, {missing->size()}));
  return time_ranges(view(times.data(), {times.size()}), view(ranges.data(), {ranges.shape(0), 2}),
                     window);
}

template <class... Times>
void bind_time_ranges(nb::module_& module) {
  (module.def("time_ranges", write_time_ranges<Times>, nb::arg("times"), nb::arg("missing").none(),
              nb::arg("ranges"), nb::arg("span"), nb::arg("closed"), nb::arg("trailing"),
              nb::arg("threads"), WithoutGil()),
   ...);
}

}  // namespace

void bind_times(nb::module_& module) {
  bind_time_ranges<std::int64_t, float, double>(module);
  module.def("parse_span", [](const std::string& text) {
    const TimeSpan span = parse_span(text);
    return std::pair(span.seconds, span.attoseconds);
  });
}

}  // namespace clsift::python
