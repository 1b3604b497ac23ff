// What a repeated call needs to be quick: its key, and a job that is ready to run from one dense
// array to another.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>

#include <clsift/doubts.hpp>
#include <cmath>
#include <utility>

#include "job.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

bool is_aligned(const View& view) {
  return reinterpret_cast<Address>(view.data()) % size_of(view.layout().dtype()) == 0;
}

struct Route {
  Job job;
  std::string role;
  bool watches_nan;

  [[nodiscard]] std::optional<std::pair<std::size_t, double>> run(const Context& context,
                                                                  nb::handle x,
                                                                  nb::handle out) const {
    const auto input = lent_view(x, PyBUF_C_CONTIGUOUS);
    const auto result = lent_view(out, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE);
    if (!input || !result || !is_aligned(*input) || !is_aligned(*result)) return std::nullopt;
    const ReleasedGil released;
    job.run(context, {{{"input", *input}, {role, *result}}});
    return std::pair(context.warnings().size(),
                     watches_nan ? share_lost_to_nans(*input, *result) : 0);
  }
};

// Python takes True, 1 and 1.0 for equal, and -0.0 and 0.0 too. So a key holds types and signs.
struct ExactKey {
  const nb::frozenset& constants;
  nb::handle array_type;
  std::vector<nb::handle> parts{};
  std::vector<nb::object> made{};  // Of the parts.

  // A footprint counts by its cells.
  [[nodiscard]] bool add_array(nb::handle array) {
    constexpr std::int64_t kMostCells = 1 << 16;
    const nb::object dtype = array.attr("dtype");
    if (nb::cast<int>(dtype.attr("itemsize")) != 1 ||
        nb::cast<std::int64_t>(array.attr("size")) > kMostCells)
      return false;
    for (const nb::object& part : {dtype, nb::object(array.attr("shape")), array.attr("tobytes")()})
      parts.push_back(made.emplace_back(part));
    return true;
  }

  [[nodiscard]] bool add(nb::handle value) {
    parts.push_back(value.type());
    if (PyTuple_CheckExact(value.ptr())) {
      for (const nb::handle item : nb::borrow<nb::tuple>(value)) {
        if (!add(item)) return false;
      }
      parts.emplace_back(Py_Ellipsis);  // Its end.
      return true;
    }
    if (value.type().is(array_type)) return add_array(value);
    if (PySet_Contains(constants.ptr(), value.type().ptr()) != 1) return false;
    parts.push_back(value);
    if (!PyLong_Check(value.ptr()) && PyNumber_Check(value.ptr()) != 0)
      parts.emplace_back(std::signbit(PyFloat_AsDouble(value.ptr())) ? Py_True : Py_False);
    return true;
  }
};

nb::object exact_key(nb::handle dtype, nb::handle kind, nb::handle arguments,
                     const nb::dict& options, const nb::frozenset& constants,
                     nb::handle array_type) {
  constexpr std::size_t kUsualParts = 32;
  ExactKey key{constants, array_type};
  key.parts.reserve(kUsualParts);
  key.parts.push_back(kind);
  if (!key.add(dtype) || !key.add(arguments)) return nb::none();
  for (const auto [name, value] : options) {
    key.parts.push_back(name);
    if (!key.add(value)) return nb::none();
  }
  nb::tuple_builder tuple(key.parts.size());
  for (const nb::handle part : key.parts) tuple.put(part);
  return tuple.commit();
}

}  // namespace

void bind_route(nb::module_& module) {
  module.def("exact_key", exact_key);
  nb::class_<Route>(module, "Route")
      .def(nb::init<Job, std::string, bool>(), nb::arg("job"), nb::arg("role"),
           nb::arg("watches_nan"))
      .def("run", &Route::run);
}

}  // namespace clsift::python
