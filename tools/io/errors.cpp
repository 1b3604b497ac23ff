#include "io/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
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

std::string shell_word(const std::string& text) {
  const auto is_safe = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view(",._-+/:=@%").find(char(c)) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return text;
  std::string word = "'";
  for (const unsigned char c : text)
    word += c == '\'' ? "'\\''" : std::string(1, std::iscntrl(c) != 0 ? '?' : char(c));
  return word + "'";
}

}  // namespace clsift::io
