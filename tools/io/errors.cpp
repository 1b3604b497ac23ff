#include "io/errors.hpp"

#include <fmt/format.h>

#include <clsift/error.hpp>
#include <system_error>

namespace clsift::io {

void bad_input(const std::string& message) { throw Error(Status::invalid_argument, message); }

void system_failure(int code, const std::string& action) {
  throw std::system_error(code, std::generic_category(), action);
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

}  // namespace clsift::io
