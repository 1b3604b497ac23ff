// Devices and contexts.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <clsift/context.hpp>

#include "module.hpp"

namespace clsift::python {
namespace {

// Runs Python's signal handlers between the pieces of a call, and cancels it if one raises.
Progress stop_on_signal(unsigned long main_thread) {
  return [main_thread](Stage, double fraction) {
    // Only the main thread handles signals, and a finished call is about to return to it.
    if (fraction >= 1 || PyThread_get_thread_ident() != main_thread) return true;
    const nb::gil_scoped_acquire gil;
    return PyErr_CheckSignals() == 0;
  };
}

const char* kind_name(const DeviceInfo& info) {
  if (info.kind == DeviceKind::cpu) return "cpu";
  return info.kind == DeviceKind::gpu ? "gpu" : "other";
}

}  // namespace

void bind_contexts(nb::module_& module) {
  module.def("version", version);

  nb::class_<DeviceInfo>(module, "DeviceInfo")
      .def_prop_ro("id", [](const DeviceInfo& info) { return reinterpret_cast<Address>(info.id); })
      .def_prop_ro("kind", kind_name)
      .def_ro("has_float64", &DeviceInfo::has_float64)
      .def_ro("compute_units", &DeviceInfo::compute_units)
      .def_ro("memory_bytes", &DeviceInfo::memory_bytes)
      .def_ro("max_allocation_bytes", &DeviceInfo::max_allocation_bytes)
      .def_ro("name", &DeviceInfo::name)
      .def_ro("platform", &DeviceInfo::platform)
      .def_ro("driver_version", &DeviceInfo::driver_version)
      .def_ro("problem", &DeviceInfo::problem);
  module.def("devices", devices, WithoutGil());

  nb::class_<Context>(module, "Context")
      .def("device", &Context::device)
      .def("warnings", &Context::warnings);
  module.def(
      "open_context",
      [](const std::string& device, Address queue, std::uint64_t max_memory,
         const std::optional<std::string>& cache_dir, const std::optional<std::string>& tuning_file,
         unsigned long main_thread, std::uint64_t threads) {
        return Context({device, pointer_at<cl_command_queue>(queue), max_memory, cache_dir,
                        tuning_file, stop_on_signal(main_thread), threads});
      },
      WithoutGil());
}

}  // namespace clsift::python
