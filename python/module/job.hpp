// Every operation in one form, so that Python has one way to run them on each kind of array.
// Arrays come in the order that _core.pyi gives for the operation; one that is absent is empty.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <functional>
#include <optional>
#include <vector>

namespace clsift::python {

// By NumPy's kind and size. The library has no bool, and reads and writes one as a uint8.
DType dtype_for(char kind, std::size_t bytes);

template <class Array>
struct Arrays {
  std::vector<std::optional<Array>> inputs;
  std::vector<std::optional<Array>> outputs;

  [[nodiscard]] const Array& input(std::size_t index) const { return inputs.at(index).value(); }
  [[nodiscard]] const Array& output(std::size_t index) const { return outputs.at(index).value(); }
};

struct Launch {
  cl_command_queue queue{};
  std::vector<Mem> inputs;
  std::vector<Mem> outputs;
  Mem total;  // One int64, for a list of hits.
  Mem workspace;
  std::vector<cl_event> wait_list;
};

struct Planned {
  Plan plan;
  std::function<Event(const Launch&)> enqueue;
};

struct Job {
  std::function<Report(const Context&, const Arrays<View>&)> run;
  std::function<Planned(const Context&, const Arrays<Layout>&, Mem first_input)> plan;
};

}  // namespace clsift::python
