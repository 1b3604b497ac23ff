#include "kernel_compare/signature.hpp"

#include <fmt/format.h>

#include <clsift/error.hpp>

#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {

using Kind = UserArgument::Kind;

void UserSignature::add_input(const std::string& declaration, std::size_t input) {
  arguments.push_back({"global const " + declaration, Kind::input, input});
}

void UserSignature::add_output(const std::string& declaration, std::size_t output) {
  arguments.push_back({"global " + declaration, Kind::output, output});
}

void UserSignature::add_long(const std::string& parameter, std::int64_t value) {
  arguments.push_back({"long " + parameter, Kind::scalar, static_cast<std::uint64_t>(value)});
}

void UserSignature::add_rows(const Layout& input, int axis, DType output) {
  if (input.shape().size() > 2)
    throw Error(Status::unsupported, "a kernel of your own takes one or two dimensions");
  const RowIndex index(input, axis);
  rows = index.count;
  add_long("rows", rows);
  add_long("length", index.length);
  add_long("row_stride", rows > 1 ? index.offset(1) : index.length);
  add_long("step", index.step);
  defines += fmt::format(" -DINPUT={} -DOUTPUT={} -DLENGTH={}", core::kernel_type(input.dtype()),
                         core::kernel_type(output), index.length);
}

std::string UserSignature::type_of(std::size_t argument) const {
  std::string type = arguments[argument].declaration;
  type.erase(type.rfind(' '));
  type.erase(0, type.rfind(' ') + 1);
  const std::string word = type.substr(0, type.find('*'));
  const std::size_t macro = defines.find("-D" + word + "=");
  if (macro == std::string::npos) return type;
  const std::size_t value = defines.find('=', macro) + 1;
  return type.replace(0, word.size(), defines, value, defines.find(' ', value) - value);
}

std::string UserSignature::text() const {
  std::vector<std::string> declarations;
  for (const UserArgument& argument : arguments) declarations.push_back(argument.declaration);
  return fmt::format("kernel void {}({})", name, fmt::join(declarations, ", "));
}

}  // namespace clsift::compare
