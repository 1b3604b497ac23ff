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

std::string printable(std::string_view text) {
  const auto is_plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\t' || c == '\n'; };
  std::string shown;
  for (auto at = text.begin(); at != text.end();) {
    const auto odd = std::find_if_not(at, text.end(), is_plain);
    shown.append(at, odd);
    at = std::find_if(odd, text.end(), is_plain);
    const std::string quoted = fmt::format("{:?}", std::string_view(odd, at));
    shown.append(quoted, 1, quoted.size() - 2);
  }
  return shown;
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
