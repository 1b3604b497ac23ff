// The extension module clsift._core only makes calls. Its logic is in the Python package, and
// _core.pyi describes it.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <clsift/array.hpp>
#include <cstdint>
#include <optional>
#include <thread>

namespace clsift::python {

// By NumPy's kind and size. The library has no bool, and reads and writes one as a uint8.
DType dtype_for(char kind, std::size_t bytes);

namespace nb = nanobind;

// An OpenCL object or a device pointer, as PyOpenCL and ctypes give them.
using Address = std::uintptr_t;

template <class Pointer>
Pointer pointer_at(Address address) {
  return reinterpret_cast<Pointer>(address);
}

class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      // At exit, older Pythons unwind a daemon thread from here, which would abort the process.
      // Newer ones stop it for good, as this does.
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

using WithoutGil = nb::call_guard<ReleasedGil>;

// Of a NumPy array that has whole strides and the host's byte order, for as long as it lives.
// `demands` are PyBUF flags. An array that fails them gives no view, or else an exception.
std::optional<View> lent_view(nb::handle array, int demands);
View host_view(nb::handle array, int demands = 0);

void bind_policy(nb::module_& module);
void bind_errors(nb::module_& module);
void bind_contexts(nb::module_& module);
void bind_calls(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_times(nb::module_& module);
void bind_route(nb::module_& module);
void bind_cuda(nb::module_& module);

}  // namespace clsift::python
