// Turns a flag's text into a value. Each error names the flag, its text and what is allowed.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/system.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

inline constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

// Throws "--flag is "text"; it must be `allowed`".
[[noreturn]] void refuse(const Arguments& arguments, std::string_view flag,
                         std::string_view allowed);

// Nothing unless all of `text` is one number that `Number` holds.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = io::system::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The one of `flags` that was given, or an empty name.
std::string_view at_most_one(const Arguments& arguments,
                             std::initializer_list<std::string_view> flags);

std::vector<std::string> split(std::string_view text, char separator);

std::int64_t integer(const Arguments& arguments, std::string_view flag,
                     std::int64_t lowest = -kNoLimit, std::int64_t highest = kNoLimit);

// Any number, infinities and NaN too.
double real(const Arguments& arguments, std::string_view flag);

// A number from 0 to 1.
double fraction(const Arguments& arguments, std::string_view flag);

// The position of the flag's text in `names`; 0 if the flag is missing.
std::size_t choice(const Arguments& arguments, std::string_view flag,
                   std::initializer_list<std::string_view> names);

// Bytes, with an optional K, M, G or T for a power of 1024.
std::uint64_t byte_size(const Arguments& arguments, std::string_view flag);

// Lengths such as 16384x4096. If `may_be_open`, one of them may be -1.
Extents shape(const Arguments& arguments, std::string_view flag, bool may_be_open = false);

}  // namespace clsift::options
