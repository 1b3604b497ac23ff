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

// NumPy's kind and size of an element.
using ElementType = std::pair<char, std::size_t>;

// NumPy lends a buffer sooner than it makes a DLPack capsule.
class DenseBuffer {
 public:
  DenseBuffer(nb::handle array, int access) {
    if (PyObject_GetBuffer(array.ptr(), &buffer_, PyBUF_C_CONTIGUOUS | access) != 0) PyErr_Clear();
  }
  DenseBuffer(const DenseBuffer&) = delete;
  DenseBuffer& operator=(const DenseBuffer&) = delete;
  ~DenseBuffer() { PyBuffer_Release(&buffer_); }

  [[nodiscard]] bool is_usable() const {
    return buffer_.obj != nullptr && buffer_.ndim <= CLSIFT_MAX_DIMENSIONS &&
           reinterpret_cast<Address>(buffer_.buf) % buffer_.itemsize == 0;
  }

  [[nodiscard]] View view(DType dtype) const {
    return {buffer_.buf,
            Layout(dtype, std::vector<std::int64_t>(buffer_.shape, buffer_.shape + buffer_.ndim))};
  }

 private:
  Py_buffer buffer_{};
};

struct Route {
  Job job;
  DType input;
  DType result;
  std::string role;
  bool watches_nan;

  [[nodiscard]] std::optional<std::pair<std::size_t, double>> run(const Context& context,
                                                                  nb::handle x,
                                                                  nb::handle to) const {
    const DenseBuffer source(x, 0);
    const DenseBuffer target(to, PyBUF_WRITABLE);
    if (!source.is_usable() || !target.is_usable()) return std::nullopt;
    const View read = source.view(input), written = target.view(result);
    Arrays<View> views;
    views.by_role.emplace("input", read);
    views.by_role.emplace(role, written);
    const ReleasedGil released;
    job.run(context, views);
    return std::pair(context.warnings().size(),
                     watches_nan ? share_lost_to_nans(read, written) : 0);
  }
};

Route make_route(const Job& job, ElementType input, ElementType result, const std::string& role,
                 bool watches_nan) {
  return {job, dtype_for(input.first, input.second), dtype_for(result.first, result.second), role,
          watches_nan};
}

// Python takes True, 1 and 1.0 for equal, and -0.0 and 0.0 too. So a key holds types and signs.
class ExactKey {
 public:
  explicit ExactKey(const nb::frozenset& constants) : constants_(constants) {
    parts_.reserve(kUsualParts);
  }

  [[nodiscard]] bool add(nb::handle value) {
    if (PyTuple_CheckExact(value.ptr())) {
      for (const nb::handle item : nb::borrow<nb::tuple>(value)) {
        if (!add(item)) return false;
      }
      parts_.push_back(nb::int_(nb::len(value)));
    } else if (constants_.contains(value.type())) {
      parts_.push_back(nb::borrow(value));
      if (PyNumber_Check(value.ptr()) != 0 && !PyLong_Check(value.ptr()))
        parts_.push_back(nb::bool_(std::signbit(PyFloat_AsDouble(value.ptr()))));
    } else {
      return false;
    }
    parts_.push_back(nb::borrow(value.type()));
    return true;
  }

  [[nodiscard]] nb::object take() {
    nb::tuple_builder key(parts_.size());
    for (nb::object& part : parts_) key.put(std::move(part));
    return key.commit();
  }

 private:
  static constexpr std::size_t kUsualParts = 32;
  const nb::frozenset& constants_;
  std::vector<nb::object> parts_;
};

nb::object exact_key(const nb::tuple& arguments, const nb::dict& options,
                     const nb::frozenset& constants) {
  ExactKey key(constants);
  if (!key.add(arguments)) return nb::none();
  for (const auto [name, value] : options) {
    if (!key.add(name) || !key.add(value)) return nb::none();
  }
  return key.take();
}

}  // namespace

void bind_route(nb::module_& module) {
  module.def("exact_key", exact_key);
  nb::class_<Route>(module, "Route").def("run", &Route::run);
  module.def("make_route", make_route, nb::arg("job"), nb::arg("input"), nb::arg("result"),
             nb::arg("role"), nb::arg("watches_nan"));
}

}  // namespace clsift::python
