// Turns the library's errors into Python's.
#include <clsift/error.hpp>

#include "module.hpp"

namespace clsift::python {
namespace {

void translate(const std::exception_ptr& thrown, void* error_class) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    // A signal's handler cancelled the call, and its exception is waiting.
    if (error.status() == Status::cancelled && PyErr_Occurred() != nullptr) return;
    auto* type = static_cast<PyObject*>(error_class);
    if (error.status() == Status::invalid_argument) type = PyExc_ValueError;
    if (error.status() == Status::out_of_memory) type = PyExc_MemoryError;
    // Unlike PyErr_SetString, this survives a compiler's log that is not UTF-8.
    PyErr_Format(type, "%s", error.what());
  }
}

}  // namespace

void bind_errors(nb::module_& module) {
  nb::object error_class = nb::module_::import_("clsift._errors").attr("Error");
  module.attr("Error") = error_class;
  nb::register_exception_translator(translate, error_class.ptr());
}

}  // namespace clsift::python
