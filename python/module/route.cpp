// A job that is ready to run from one dense array to another, with the least work in each call.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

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

  // By a sample of its floats, at places that follow no period.
  [[nodiscard]] bool may_be_mostly_nan() const {
    constexpr int kSamples = 64;
    constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15;
    const auto count = static_cast<double>(buffer_.len) / static_cast<double>(buffer_.itemsize);
    int nans = 0;
    for (std::uint64_t i = 0; i < kSamples && count > 0; ++i) {
      const auto at =
          static_cast<std::size_t>(static_cast<double>(i * kGoldenStep >> 32) * 0x1p-32 * count);
      nans += buffer_.itemsize == sizeof(float) ? std::isnan(static_cast<float*>(buffer_.buf)[at])
                                                : std::isnan(static_cast<double*>(buffer_.buf)[at]);
    }
    return nans >= kSamples / 8;
  }

 private:
  Py_buffer buffer_{};
};

class Route {
 public:
  Route(Job job, ElementType input, std::size_t inputs, ElementType result, std::size_t outputs,
        std::size_t result_index, bool watches_nan)
      : job_(std::move(job)),
        input_(dtype_for(input.first, input.second)),
        result_(dtype_for(result.first, result.second)),
        inputs_(inputs),
        outputs_(outputs),
        result_index_(result_index),
        watches_nan_(watches_nan) {}

  [[nodiscard]] std::optional<std::int64_t> run(const Context& context, nb::handle x,
                                                nb::handle result) const {
    const DenseBuffer source(x, 0);
    const DenseBuffer target(result, PyBUF_WRITABLE);
    if (!source.is_usable() || !target.is_usable()) return std::nullopt;
    Arrays<View> arrays;
    arrays.inputs.resize(inputs_);
    arrays.outputs.resize(outputs_);
    arrays.inputs.at(0) = source.view(input_);
    arrays.outputs.at(result_index_) = target.view(result_);
    const ReleasedGil released;
    job_.run(context, arrays);
    return watches_nan_ && target.may_be_mostly_nan() ? -1 : std::ssize(context.warnings());
  }

 private:
  Job job_;
  DType input_;
  DType result_;
  std::size_t inputs_;
  std::size_t outputs_;
  std::size_t result_index_;
  bool watches_nan_;
};

}  // namespace

void bind_route(nb::module_& module) {
  nb::class_<Route>(module, "Route")
      .def(nb::init<Job, ElementType, std::size_t, ElementType, std::size_t, std::size_t, bool>())
      .def("run", &Route::run, nb::arg("context"), nb::arg("x"), nb::arg("result").none());
}

}  // namespace clsift::python
