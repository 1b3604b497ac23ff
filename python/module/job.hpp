// Every operation in one form, so that Python has one way to run them on each kind of array.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace clsift::python {

// The arrays of a call, by the roles that _core.pyi lists for its operation.
template <class Array>
struct Arrays {
  std::vector<std::pair<std::string_view, Array>> by_role;

  [[nodiscard]] std::optional<Array> find(std::string_view role) const {
    for (const auto& [its_role, array] : by_role) {
      if (its_role == role) return array;
    }
    return std::nullopt;
  }
  [[nodiscard]] Array at(std::string_view role) const { return find(role).value(); }
};

struct Launch {
  cl_command_queue queue{};
  Arrays<Mem> buffers;
  std::vector<cl_event> wait_list;

  // Empty for a role that the call lacks.
  Mem operator[](std::string_view role) const { return buffers.find(role).value_or(Mem()); }
};

struct Planned {
  Plan plan;
  std::function<Event(const Launch&)> enqueue;
};

struct Job {
  std::function<Report(const Context&, const Arrays<View>&)> run;
  std::function<Planned(const Context&, const Arrays<Layout>&, const Arrays<Mem>&)> plan;
};

}  // namespace clsift::python
