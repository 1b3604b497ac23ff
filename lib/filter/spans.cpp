#include "filter/spans.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "runtime/errors.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::size_t kAttosecondPlaces = 18;
constexpr std::int64_t kAttosecondsInASecond = 1'000'000'000'000'000'000;

// It lasts `factor` / 10^`places` seconds.
struct Unit {
  std::string_view name;
  int factor;
  std::size_t places;
};

constexpr auto kUnits = std::to_array<Unit>({{"ns", 1, 9},
                                             {"us", 1, 6},
                                             {"ms", 1, 3},
                                             {"s", 1, 0},
                                             {"min", 60, 0},
                                             {"h", 3600, 0},
                                             {"d", 86'400, 0},
                                             {"D", 86'400, 0},
                                             {"w", 604'800, 0},
                                             {"W", 604'800, 0}});

// In decimal, where 0.1 hours are exactly 360 seconds.
std::string product(std::string digits, int factor) {
  int carry = 0;
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, carry /= 10) {
    carry += (*digit - '0') * factor;
    *digit = static_cast<char>('0' + carry % 10);
  }
  return std::to_string(carry) + digits;
}

bool reads_as(std::string_view digits, std::int64_t& number) {
  return std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc{};
}

}  // namespace

std::pair<std::int64_t, std::int64_t> parse_span(std::string_view text) {
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  std::string_view name = text.substr(digits.size());
  if (name.starts_with(' ')) name.remove_prefix(1);
  const auto unit = std::ranges::find(kUnits, name, &Unit::name);
  const std::size_t point = std::min(digits.find('.'), digits.size());
  if (std::erase(digits, '.') > 1 || digits.empty() || unit == kUnits.end())
    reject("span", " is \"", text, "\"; it must be a number with ns, us, ms, s, min, h, d or w");

  const std::size_t places = digits.size() - point + unit->places;
  digits = std::string(unit->places, '0') + product(digits, unit->factor);
  std::string fraction = digits.substr(digits.size() - places);
  const bool has_more = fraction.find_first_not_of('0', kAttosecondPlaces) != std::string::npos;
  fraction.resize(kAttosecondPlaces, '0');
  std::int64_t seconds = 0, attoseconds = 0;
  if (!reads_as(digits.substr(0, digits.size() - places), seconds) ||
      !reads_as(fraction, attoseconds) || seconds == INT64_MAX)
    reject("span", " is \"", text, "\"; it must be under 2^63 seconds");
  attoseconds += has_more ? 1 : 0;
  return {seconds + attoseconds / kAttosecondsInASecond, attoseconds % kAttosecondsInASecond};
}

}  // namespace clsift::core::filter
