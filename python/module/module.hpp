// The extension module clsift._core only makes calls. Its logic is in the Python package, and
// _core.pyi describes it.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>

namespace clsift::python {

namespace nb = nanobind;

// An OpenCL object or a device pointer, as PyOpenCL and ctypes give them.
using Address = std::uintptr_t;

template <class Pointer>
Pointer pointer_at(Address address) {
  return reinterpret_cast<Pointer>(address);
}

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

void bind_errors(nb::module_& module);
void bind_contexts(nb::module_& module);
void bind_calls(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_shared_memory(nb::module_& module);

}  // namespace clsift::python
