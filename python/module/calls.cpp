// Runs a job on host arrays, or plans and launches it on device buffers.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "job.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

// NumPy's kind and size of an element, the shape, and the strides in elements.
using Description =
    std::tuple<char, std::size_t, std::vector<std::int64_t>, std::vector<std::int64_t>>;

// A buffer's format ends in a code of the module `struct`.
char kind_of(std::string_view format) {
  static constexpr std::pair<char, std::string_view> kCodes[] = {
      {'f', "df"}, {'i', "lqihb"}, {'u', "?LQIHB"}};
  for (const auto& [kind, codes] : kCodes) {
    if (codes.find(format.back()) != std::string_view::npos) return kind;
  }
  return '?';
}

View written_view(nb::handle array) { return host_view(array, PyBUF_WRITABLE); }

Layout layout_of(nb::handle description) {
  const auto [kind, bytes, shape, strides] = nb::cast<Description>(description);
  return {dtype_for(kind, bytes), shape, strides};
}

Mem mem_of(nb::handle place) {
  const auto [buffer, offset] = nb::cast<std::pair<Address, std::uint64_t>>(place);
  return {pointer_at<cl_mem>(buffer), offset};
}

// The arrays borrow their roles from the dictionary.
template <class Array, class Convert>
Arrays<Array> converted(const nb::dict& given, Convert convert, Arrays<Array> arrays = {}) {
  for (const auto [role, array] : given)
    arrays.by_role.emplace_back(nb::cast<std::string_view>(role), convert(array));
  return arrays;
}

Report run(const Job& job, const Context& context, const nb::dict& inputs,
           const nb::dict& outputs) {
  const auto read_view = [](nb::handle array) { return host_view(array); };
  const auto views = converted(outputs, written_view, converted<View>(inputs, read_view));
  const ReleasedGil released;
  return job.run(context, views);
}

Planned plan(const Job& job, const Context& context, const nb::dict& layouts,
             const nb::dict& buffers) {
  const auto described = converted<Layout>(layouts, layout_of);
  const auto ready = converted<Mem>(buffers, mem_of);
  const ReleasedGil released;
  return job.plan(context, described, ready);
}

Event enqueue(const Planned& planned, Address queue, const nb::dict& buffers,
              const std::vector<Address>& wait_list) {
  Launch launch{pointer_at<cl_command_queue>(queue), converted<Mem>(buffers, mem_of), {}};
  for (const Address event : wait_list) launch.wait_list.push_back(pointer_at<cl_event>(event));
  const ReleasedGil released;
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

// NumPy lends a buffer sooner than it makes a DLPack capsule.
std::optional<View> lent_view(nb::handle array, int demands) {
  Py_buffer buffer{};
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_RECORDS_RO | demands) != 0) {
    PyErr_Clear();
    return std::nullopt;
  }
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> lent(&buffer, PyBuffer_Release);
  clsift_layout layout{};
  layout.dtype = static_cast<clsift_dtype>(dtype_for(kind_of(buffer.format), buffer.itemsize));
  layout.ndim = buffer.ndim;  // The library refuses too many.
  for (int axis = 0; axis < std::min(buffer.ndim, CLSIFT_MAX_DIMENSIONS); ++axis) {
    layout.shape[axis] = buffer.shape[axis];
    layout.strides[axis] = buffer.strides[axis] / buffer.itemsize;
  }
  return View(buffer.buf, Layout(layout));
}

View host_view(nb::handle array, int demands) {
  if (const auto view = lent_view(array, demands)) return *view;
  throw nb::type_error("an array doesn't lend its memory");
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
      .def("enqueue", enqueue);

  nb::class_<Job>(module, "Job").def("run", run).def("plan", plan);
}

}  // namespace clsift::python
