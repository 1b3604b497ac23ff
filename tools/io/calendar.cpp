#include "io/calendar.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace clsift::io {
namespace {

using namespace std::chrono;

constexpr std::string_view kDigits = "0123456789";

// Reads a text from its start. Once something is amiss, it stays failed.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  [[nodiscard]] bool has_failed() const { return has_failed_; }
  [[nodiscard]] std::string_view rest() const { return text_; }
  [[nodiscard]] std::size_t digits_ahead() const {
    return std::min(text_.find_first_not_of(kDigits), text_.size());
  }

  bool skips(std::string_view any_of) {
    const bool is_there = text_.find_first_of(any_of) == 0;
    if (is_there) text_.remove_prefix(1);
    return is_there;
  }

  std::int64_t number(std::size_t digits, std::int64_t most) {
    std::int64_t value = 0;
    has_failed_ |= digits_ahead() < digits;
    if (has_failed_ || digits == 0) return 0;
    has_failed_ = std::from_chars(text_.data(), text_.data() + digits, value).ec != std::errc{} ||
                  value > most;
    text_.remove_prefix(digits);
    return value;
  }

  // The digits after a decimal mark, in billionths. Any finer ones must be 0.
  std::int64_t billionths() {
    constexpr std::size_t kPlaces = 9;
    std::size_t places = std::min(digits_ahead(), kPlaces);
    std::int64_t value = number(std::max<std::size_t>(places, 1), std::nano::den);
    for (; places < kPlaces; ++places) value *= 10;
    number(digits_ahead(), 0);
    return value;
  }

 private:
  std::string_view text_;
  bool has_failed_ = false;
};

void read_time_of_day(Scanner& text, Instant& instant) {
  instant.seconds += hours(text.number(2, 23));
  if (text.skips(":")) {
    instant.seconds += minutes(text.number(2, 59));
    if (text.skips(":")) {
      instant.seconds += seconds(text.number(2, 60));
      if (text.skips(".,")) instant.rest = nanoseconds(text.billionths());
    }
  }
  text.skips(" ");
  const bool is_behind = text.rest().starts_with('-');
  instant.has_offset = text.skips("Zz");
  if (instant.has_offset || !text.skips("+-")) return;
  minutes offset = hours(text.number(2, 23));
  if (text.skips(":") || text.digits_ahead() > 0) offset += minutes(text.number(2, 59));
  instant.seconds += is_behind ? offset : -offset;
  instant.has_offset = true;
}

}  // namespace

bool starts_with_date(std::string_view text) {
  return text.find_first_not_of(kDigits) == 4 && text[4] == '-';
}

std::optional<Instant> parse_instant(std::string_view whole_text) {
  if (!starts_with_date(whole_text)) return std::nullopt;
  Scanner text(whole_text);
  const year its_year(static_cast<int>(text.number(4, 9999)));
  text.skips("-");
  const month its_month(static_cast<unsigned>(text.number(2, 12)));
  const bool has_day = text.skips("-");
  const year_month_day date = its_year / its_month / day(has_day ? text.number(2, 31) : 1);
  if (!date.ok()) return std::nullopt;
  Instant instant{sys_days(date)};
  if (has_day && text.skips("Tt ")) read_time_of_day(text, instant);
  return text.has_failed() || !text.rest().empty() ? std::nullopt : std::optional(instant);
}

std::optional<Instant> parse_compact_date(std::string_view text) {
  if (text.size() != 8 || text < "18" || text >= "22") return std::nullopt;
  return parse_instant(std::string(text).insert(6, "-").insert(4, "-"));
}

}  // namespace clsift::io
