// Runs a job on host arrays, or plans and launches it on device buffers.
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <tuple>
#include <utility>

#include "job.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

template <class T>
using ByRole = std::map<std::string, T>;
using HostOutput = nb::ndarray<nb::device::cpu>;
// NumPy's kind and size of an element, the shape, and the strides in elements.
using Description =
    std::tuple<char, std::size_t, std::vector<std::int64_t>, std::vector<std::int64_t>>;
using BufferAndOffset = std::pair<Address, std::uint64_t>;

char kind_of(nb::dlpack::dtype dtype) {
  switch (static_cast<nb::dlpack::dtype_code>(dtype.code)) {
    case nb::dlpack::dtype_code::Float: return 'f';
    case nb::dlpack::dtype_code::Int: return 'i';
    case nb::dlpack::dtype_code::UInt: return 'u';
    case nb::dlpack::dtype_code::Bool: return 'b';
    default: return '?';
  }
}

template <class HostArray>
View view_of(const HostArray& array) {
  const std::size_t dimensions = array.ndim();
  const Layout layout(dtype_for(kind_of(array.dtype()), array.itemsize()),
                      std::vector(array.shape_ptr(), array.shape_ptr() + dimensions),
                      std::vector(array.stride_ptr(), array.stride_ptr() + dimensions));
  return {const_cast<void*>(array.data()), layout};
}

Layout layout_of(const Description& description) {
  const auto& [kind, bytes, shape, strides] = description;
  return {dtype_for(kind, bytes), shape, strides};
}

Mem mem_of(const BufferAndOffset& place) { return {pointer_at<cl_mem>(place.first), place.second}; }

template <class To, class From>
Arrays<To> converted(const ByRole<From>& given, To (*convert)(const From&)) {
  Arrays<To> arrays;
  for (const auto& [role, array] : given) arrays.by_role.emplace(role, convert(array));
  return arrays;
}

Report run(const Job& job, const Context& context, const ByRole<HostInput>& inputs,
           const ByRole<HostOutput>& outputs) {
  Arrays<View> views = converted(inputs, view_of<HostInput>);
  views.by_role.merge(converted(outputs, view_of<HostOutput>).by_role);
  return job.run(context, views);
}

Planned plan(const Job& job, const Context& context, const ByRole<Description>& layouts,
             const ByRole<BufferAndOffset>& buffers) {
  return job.plan(context, converted(layouts, layout_of), converted(buffers, mem_of));
}

Event enqueue(const Planned& planned, Address queue, const ByRole<BufferAndOffset>& buffers,
              const std::vector<Address>& wait_list) {
  Launch launch{pointer_at<cl_command_queue>(queue), converted(buffers, mem_of), {}};
  for (const Address event : wait_list) launch.wait_list.push_back(pointer_at<cl_event>(event));
  return planned.enqueue(launch);
}

std::vector<Address> events_of(const Event& launch) {
  std::vector<Address> events;
  for (const Event& command : launch.commands()) {
    if (command.get() != launch.get()) events.push_back(reinterpret_cast<Address>(command.get()));
  }
  events.push_back(reinterpret_cast<Address>(launch.get()));
  return events;
}

}  // namespace

ConstView input_view(const HostInput& array) { return view_of(array); }

DType dtype_for(char kind, std::size_t bytes) {
  static constexpr std::pair<char, DType> kTypes[] = {
      {'f', DType::float32}, {'f', DType::float64}, {'i', DType::int8},  {'i', DType::int16},
      {'i', DType::int32},   {'i', DType::int64},   {'u', DType::uint8}, {'u', DType::uint16},
      {'u', DType::uint32},  {'u', DType::uint64},  {'b', DType::uint8}};
  for (const auto& [its_kind, dtype] : kTypes) {
    if (its_kind == kind && size_of(dtype) == bytes) return dtype;
  }
  throw nb::type_error("the library has no such element type");
}

void bind_calls(nb::module_& module) {
  nb::class_<Report>(module, "Report")
      .def_ro("variant", &Report::variant)
      .def_ro("kernel", &Report::kernel)
      .def_ro("device", &Report::device)
      .def_ro("pieces", &Report::pieces)
      .def_ro("device_bytes", &Report::device_bytes)
      .def_ro("hits", &Report::hits);

  nb::class_<Event>(module, "Launch")
      .def("wait", &Event::wait, WithoutGil())
      .def("events", events_of);

  nb::class_<Planned>(module, "Plan")
      .def_prop_ro("workspace_bytes", [](const Planned& p) { return p.plan.workspace_bytes(); })
      .def_prop_ro("variant", [](const Planned& p) { return p.plan.variant(); })
      .def_prop_ro("kernel", [](const Planned& p) { return p.plan.kernel(); })
      .def("enqueue", enqueue, WithoutGil());

  // Without noconvert, nanobind would write into a copy of an output that it cannot take as it is.
  nb::class_<Job>(module, "Job")
      .def("run", run, nb::arg("context"), nb::arg("inputs").noconvert(),
           nb::arg("outputs").noconvert(), WithoutGil())
      .def("plan", plan, WithoutGil());
}

}  // namespace clsift::python
