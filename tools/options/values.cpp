#include "options/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace clsift::options {
void refuse(const Arguments& arguments, std::string_view flag, std::string_view allowed) {
  wrong_call(fmt::format("{} is \"{}\"; it must be {}", flag, arguments.text(flag), allowed));
}

std::string_view at_most_one(const Arguments& arguments,
                             std::initializer_list<std::string_view> flags) {
  std::string_view given;
  for (const std::string_view flag : flags) {
    if (!arguments.has(flag)) continue;
    if (!given.empty())
      wrong_call(fmt::format("{} and {} are both given; choose one", given, flag));
    given = flag;
  }
  return given;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char character : text) {
    if (character == separator) {
      parts.emplace_back();
    } else {
      parts.back() += character;
    }
  }
  return parts;
}

std::int64_t integer(const Arguments& arguments, std::string_view flag, std::int64_t lowest,
                     std::int64_t highest) {
  const auto value = to_number<std::int64_t>(arguments.text(flag));
  if (value && *value >= lowest && *value <= highest) return *value;
  if (lowest == -kNoLimit) refuse(arguments, flag, "a whole number");
  refuse(arguments, flag,
         highest == kNoLimit ? fmt::format("a whole number, {} or more", lowest)
                             : fmt::format("a whole number from {} to {}", lowest, highest));
}

double real(const Arguments& arguments, std::string_view flag) {
  const auto value = to_number<double>(arguments.text(flag));
  if (!value) refuse(arguments, flag, "a number that float64 can hold");
  return *value;
}

double fraction(const Arguments& arguments, std::string_view flag) {
  const auto value = to_number<double>(arguments.text(flag));
  if (value && *value >= 0 && *value <= 1) return *value;
  refuse(arguments, flag, "a number from 0 to 1");
}

std::size_t choice(const Arguments& arguments, std::string_view flag,
                   std::initializer_list<std::string_view> names) {
  if (!arguments.has(flag)) return 0;
  const auto* found = std::find(names.begin(), names.end(), arguments.text(flag));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  refuse(arguments, flag, fmt::format("one of {}", fmt::join(names, ", ")));
}

std::uint64_t byte_size(const Arguments& arguments, std::string_view flag) {
  const std::string_view text = arguments.text(flag);
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(text.substr(digits));
  for (char& letter : unit) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  auto bytes = to_number<double>(text.substr(0, digits)).value_or(0);
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
    if (matches && bytes >= 1 && bytes < 0x1p63) return static_cast<std::uint64_t>(bytes);
    bytes *= 1024;
  }
  refuse(arguments, flag, "a number of bytes above 0, such as 65536, 64M or 1.5G");
}

Extents shape(const Arguments& arguments, std::string_view flag, bool may_be_open) {
  // Leaves room for the bytes of the widest type.
  constexpr std::int64_t kMostElements = kNoLimit / 8;
  Extents lengths;
  std::int64_t elements = 1;
  for (const std::string& part : split(arguments.text(flag), 'x')) {
    const auto length = to_number<std::int64_t>(part);
    const bool is_open = may_be_open && length == -1 && std::ranges::count(lengths, -1) == 0;
    if (!length || (*length < 0 && !is_open))
      refuse(arguments, flag,
             fmt::format("lengths joined by x, such as 1000x12{}",
                         may_be_open ? ", of which one may be -1" : ""));
    if (*length > kMostElements / elements) refuse(arguments, flag, "under 2^60 elements in all");
    elements *= std::max<std::int64_t>(*length, 1);
    lengths.push_back(*length);
  }
  if (lengths.size() > CLSIFT_MAX_DIMENSIONS) {
    refuse(arguments, flag, fmt::format("of at most {} dimensions", CLSIFT_MAX_DIMENSIONS));
  }
  return lengths;
}

}  // namespace clsift::options
