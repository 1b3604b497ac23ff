// How a user's kernel is built and called for a job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "kernel_compare/host_array.hpp"

namespace clsift::compare {

struct UserArgument {
  enum class Kind { input, output, scalar };

  std::string declaration;
  Kind kind;
  std::uint64_t value{};  // The place among the workload's inputs or outputs, or a scalar's bits.
  std::size_t bytes = sizeof(std::int64_t);
};

struct UserSignature {
  std::string name;
  std::vector<UserArgument> arguments{};
  std::string defines{};
  std::int64_t rows{};
  std::int64_t items_a_row = 1;  // Unless the kernel asks for a work-group a row.
  // A file that lacks the kernel was written for other jobs, and is not at fault.
  bool is_optional{};

  void add_input(const std::string& declaration, std::size_t input);
  void add_output(const std::string& declaration, std::size_t output);
  void add_long(const std::string& parameter, std::int64_t value);
  // The rows along `axis`, their length and two strides, and the macros INPUT, OUTPUT and LENGTH.
  void add_rows(const Layout& input, int axis, DType output);

  // Such as "float*", with the macros expanded.
  [[nodiscard]] std::string type_of(std::size_t argument) const;
  // As in OpenCL C.
  [[nodiscard]] std::string text() const;
};

}  // namespace clsift::compare
