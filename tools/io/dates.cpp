#include "io/dates.hpp"

// The names of months, and AM and PM, are English wherever the program runs.
#define ONLY_C_LOCALE 1
// Where a text has no seconds, date.h converts an unset number, which it then discards.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <date/date.h>
#pragma GCC diagnostic pop
#else
#include <date/date.h>
#endif
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <istream>

#include "io/errors.hpp"
#include "io/number.hpp"

namespace clsift::io {
namespace {

using Fields = date::fields<std::chrono::seconds>;

// A clock may follow each. The empty one is for a clock alone. Where two fit, neither is chosen, so
// the list has each one's rivals too.
constexpr std::array kDateSpellings = {"%Y-%m-%d", "%Y-%m",    "%Y%m%d",   "%Y.%m.%d",  "%Y/%m/%d",
                                       "%d.%m.%Y", "%d.%m.%y", "%y.%m.%d", "%m/%d/%Y",  "%d/%m/%Y",
                                       "%m/%d/%y", "%d/%m/%y", "%y/%m/%d", "%m-%d-%Y",  "%d-%m-%Y",
                                       "%d-%b-%Y", "%d-%b-%y", "%d %b %Y", "%b %d, %Y", ""};

// Takes a mark and the digits after it off the start of `text`. Any past the ninth must be 0.
std::optional<std::chrono::nanoseconds> take_fraction(std::string_view& text) {
  std::int64_t nanoseconds = 0, place = std::nano::den;
  for (text.remove_prefix(1); !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    place /= 10;
    if (place == 0 && text[0] != '0') return std::nullopt;
    nanoseconds += place * (text[0] - '0');
  }
  if (place == std::nano::den) return std::nullopt;
  return std::chrono::nanoseconds(nanoseconds);
}

// The same within `text`, if there is a `mark`.
std::optional<std::chrono::nanoseconds> take_fraction(std::string& text, std::size_t mark) {
  if (mark == text.npos) return std::chrono::nanoseconds(0);
  std::string_view rest = std::string_view(text).substr(mark);
  const auto fraction = take_fraction(rest);
  text.erase(mark, text.size() - mark - rest.size());
  return fraction;
}

// The point or comma of 10:30:00.25; or npos.
std::size_t mark_after_seconds(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == text.npos || text.size() <= colon + 6 || text[colon + 3] != ':') return text.npos;
  return text[colon + 6] == '.' || text[colon + 6] == ',' ? colon + 6 : text.npos;
}

// Its shape shows the format of a clock such as 10, 1030, 10:30:00+01:00 or 9:05 PM.
std::string format_of_clock(std::string_view clock) {
  const std::size_t end = std::min(clock.find_first_not_of("0123456789:"), clock.size());
  const auto colons = std::ranges::count(clock.substr(0, end), ':');
  const std::size_t after = std::min(clock.find_first_not_of(' ', end), clock.size());
  const bool has_half_days = clock.find_first_of("AaPp", after) == after;
  std::string format = has_half_days ? "%I" : "%H";
  if (colons > 0) format += colons == 1 ? ":%M" : ":%M:%S";
  if (colons == 0 && end > 3) format += end == 4 ? "%M" : "%M%S";
  if (has_half_days) format += " %p";
  const std::string_view offset = clock.substr(std::min(clock.find_first_of("+-"), clock.size()));
  if (offset.size() < 3 || !is_digit(offset[1]) || !is_digit(offset[2])) return format;
  return format + (offset.find(':') != offset.npos ? " %Ez" : " %z");
}

// date.h computes with widths of any size, and with the seconds of a %T that it has failed to read.
// So widths and flags go, as in strptime, and each code that has seconds is spelt out.
std::string in_plain_codes(std::string_view format) {
  std::string plain;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      plain += format[at];
      continue;
    }
    at = format.find_first_not_of("0123456789-_EO", at + 1);
    if (at == format.npos) return plain + '%';
    const char code = format[at];
    if (code == 'T' || code == 'X') {
      plain += "%H:%M:%S";
    } else if (code == 'r') {
      plain += "%I:%M:%S %p";
    } else if (code == 'c') {
      plain += "%a %b %e %H:%M:%S %Y";
    } else if (code == 'z' && (format[at - 1] == 'E' || format[at - 1] == 'O')) {
      plain += "%Ez";
    } else {
      plain += {'%', code};
    }
  }
  return plain;
}

// Takes a clock such as 10:30 or 10:30:00 off the start of `text`.
std::optional<std::chrono::seconds> take_plain_clock(std::string_view& text) {
  const auto field = [&](std::size_t at, int limit) -> std::optional<int> {
    if (text.size() < at + 2 || (at > 0 && text[at - 1] != ':')) return std::nullopt;
    if (!is_digit(text[at]) || !is_digit(text[at + 1])) return std::nullopt;
    const int value = 10 * (text[at] - '0') + (text[at + 1] - '0');
    return value < limit ? std::optional(value) : std::nullopt;
  };
  const auto hours = field(0, 24), minutes = field(3, 60), seconds = field(6, 60);
  if (!hours || !minutes) return std::nullopt;
  text.remove_prefix(seconds ? 8 : 5);
  return std::chrono::seconds(3600 * *hours + 60 * *minutes + seconds.value_or(0));
}

class DateParser : std::streambuf {
 public:
  // All of `text`, in the user's format.
  std::optional<Instant> in_format(std::string text, std::string format) {
    const std::size_t code = format.find("%f");
    const bool has_code = code != format.npos && code > 0;
    const auto rest =
        take_fraction(text, has_code ? text.rfind(format[code - 1]) : mark_after_seconds(text));
    if (has_code) format.erase(code - 1, 3);
    format = in_plain_codes(format);
    if (lacks_seconds(text, format)) return std::nullopt;
    Fields fields;
    const auto unread = parse(text, format.c_str(), fields);
    if (!rest || unread != "" || (format.find("%Y") != format.npos && has_short_year(fields)))
      return std::nullopt;
    const auto day = day_of(fields);
    const auto clock = clock_of(fields);
    if (!day || !clock) return std::nullopt;
    return Instant{*day + *clock, *rest, offset_ != kNoOffset};
  }

  // A date in `spelling`, and then any clock.
  std::optional<Instant> in_spelling(std::string_view text, std::string_view spelling) {
    if (spelling.empty()) return text.find(':') != text.npos ? with_clock({}, text) : std::nullopt;
    const auto is_gap = [](char c) {
      return c == ' ' || c == 'T' || c == 't' || c == ',' || c == '_';
    };
    // Most times share their day with the one before.
    const bool is_same_day = spelling == spelling_ && text.size() > day_text_.size() &&
                             text.starts_with(day_text_) && is_gap(text[day_text_.size()]);
    if (!is_same_day && !read_day(text, spelling)) return std::nullopt;
    text.remove_prefix(day_text_.size());
    if (text.empty()) return Instant{day_};
    const std::string_view clock(std::ranges::find_if_not(text, is_gap), text.end());
    if (clock.empty() || clock.size() == text.size() || spelling == "%Y-%m") return std::nullopt;
    const bool is_first = clock_format_.empty();
    const auto instant = with_clock(day_, clock);
    if (is_first) clock_format_.insert(0, text.substr(0, text.size() - clock.size()));
    return instant;
  }

  // What followed the spelling in the first text.
  [[nodiscard]] const std::string& clock_format() const { return clock_format_; }

 private:
  static constexpr auto kNoOffset = std::chrono::minutes::min();

  // Gives what is left of `text`, or nothing if it does not fit.
  std::optional<std::string_view> parse(std::string_view text, const char* format, Fields& fields) {
    // date.h computes with seconds that it has failed to read.
    const auto lacks_digit = [](char colon, char next) { return colon == ':' && !is_digit(next); };
    if (text.ends_with(':') || std::ranges::adjacent_find(text, lacks_digit) != text.end())
      return std::nullopt;
    // The stream only reads.
    char* start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
    stream_.clear();
    offset_ = kNoOffset;
    fields.has_tod = false;
    date::from_stream(stream_, format, fields, &zone_, &offset_);
    if (stream_.fail()) return std::nullopt;
    return text.substr(gptr() - start);
  }

  // Where no colon comes before them, only reading the codes before them finds the seconds.
  bool lacks_seconds(std::string_view text, const std::string& format) {
    for (std::size_t at = 0; (at = format.find('%', at)) != format.npos; at += 2) {
      if (format[at + 1] != 'S' || (at > 1 && format[at - 1] == ':')) continue;
      Fields fields;
      parse(text, format.substr(0, at).c_str(), fields);
      if (gptr() == egptr() || !is_digit(*gptr())) return true;
    }
    return false;
  }

  // %Y would take the 21 of 03/04/21 for the year 21.
  static bool has_short_year(const Fields& fields) { return fields.ymd.year() < date::year(100); }

  // What the format leaves out is the first of its kind; the year is then one with a leap day.
  static std::optional<date::sys_days> day_of(const Fields& fields) {
    const date::year_month_day& given = fields.ymd;
    const date::year_month_day whole(
        given.year().ok() && given.year() != date::year::min() ? given.year() : date::year(2000),
        given.month() == date::month(0) ? date::January : given.month(),
        given.day() == date::day(0) ? date::day(1) : given.day());
    return whole.ok() ? std::optional(date::sys_days(whole)) : std::nullopt;
  }

  // In UTC, if there is an offset. A leap second is allowed, and so is the 24:00 that ends a day.
  [[nodiscard]] std::optional<std::chrono::seconds> clock_of(const Fields& fields) const {
    using namespace std::chrono_literals;
    const std::chrono::seconds clock = fields.has_tod ? fields.tod.to_duration() : 0s;
    if (clock > 24h || fields.tod.minutes() > 59min || fields.tod.seconds() > 60s)
      return std::nullopt;
    return offset_ == kNoOffset ? clock : clock - offset_;
  }

  bool read_day(std::string_view text, std::string_view spelling) {
    if (spelling == "%Y%m%d" && (text < "18" || text >= "22" || text.size() < 8)) return false;
    Fields fields;
    const auto unread = parse(text, std::string(spelling).c_str(), fields);
    if (!unread || has_short_year(fields) || !fields.ymd.month().ok()) return false;
    if (spelling != "%Y-%m" && !fields.ymd.ok()) return false;
    day_ = *day_of(fields);
    day_text_ = text.substr(0, text.size() - unread->size());
    spelling_ = spelling;
    return true;
  }

  // date.h takes most of the time of a long file, so it reads a plain clock only if its zone is
  // new.
  std::optional<Instant> with_clock(date::sys_days day, std::string_view text) {
    std::string_view zone = text;
    const auto clock = take_plain_clock(zone);
    const bool has_fraction = clock && mark_after_seconds(text) == text.size() - zone.size();
    const auto rest = has_fraction ? take_fraction(zone) : std::chrono::nanoseconds(0);
    if (clock && rest && last_zone_ && zone == last_zone_->text)
      return Instant{day + *clock + last_zone_->shift, *rest, last_zone_->has_offset};
    const auto instant = with_any_clock(day, std::string(text));
    if (clock && instant && !clock_format_.starts_with("%I") &&
        zone.find_first_of(":0123456789") != 0)
      last_zone_ = {std::string(zone), instant->seconds - (day + *clock), instant->has_offset};
    return instant;
  }

  std::optional<Instant> with_any_clock(date::sys_days day, std::string text) {
    const auto rest = take_fraction(text, mark_after_seconds(text));
    clock_format_ = format_of_clock(text);
    Fields fields;
    const auto zone = parse(text, clock_format_.c_str(), fields);
    const auto clock = clock_of(fields);
    if (!rest || !zone || !clock) return std::nullopt;
    const bool is_utc =
        zone == "Z" || zone == "z" || zone == " Z" || zone == " UTC" || zone == " GMT";
    if (!is_utc && !zone->empty()) return std::nullopt;
    clock_format_ += *zone;
    return Instant{day + *clock, *rest, is_utc || offset_ != kNoOffset};
  }

  std::istream stream_{this};
  std::string zone_;
  std::chrono::minutes offset_{};
  std::string clock_format_;
  // Of the last date that was read.
  std::string spelling_;
  std::string day_text_;
  date::sys_days day_{};
  // What followed the last plain clock, and what that meant.
  struct Zone {
    std::string text;
    std::chrono::seconds shift;
    bool has_offset;
  };
  std::optional<Zone> last_zone_;
};

// It ends before the first time that does not fit.
DateReading read_column(const Times& times, std::string_view spelling) {
  DateParser parser;
  DateReading reading = {times.format};
  std::string joined;
  for (std::int64_t i = 0; i < times.size(); ++i) {
    if (times.is_missing(i)) {
      reading.instants.emplace_back();
      continue;
    }
    const std::string& text = times.clocks.empty() ? times.cells[i] : joined = times.text(i);
    const auto instant = times.format.empty() ? parser.in_spelling(text, spelling)
                                              : parser.in_format(text, times.format);
    if (!instant) break;
    if (reading.format.empty()) reading.format = std::string(spelling) + parser.clock_format();
    reading.instants.reserve(times.size());
    reading.instants.push_back(instant);
  }
  return reading;
}

}  // namespace

std::vector<DateReading> date_readings(const Times& times) {
  std::vector<DateReading> readings;
  DateReading longest;
  for (const char* spelling : kDateSpellings) {
    DateReading reading = read_column(times, spelling);
    if (std::ssize(reading.instants) < times.size()) {
      if (reading.instants.size() >= longest.instants.size()) longest = std::move(reading);
    } else if (std::ranges::count(readings, reading.instants, &DateReading::instants) == 0) {
      readings.push_back(std::move(reading));
    }
    if (!times.format.empty()) break;
  }
  if (!readings.empty()) return readings;
  const std::int64_t misfit = std::ssize(longest.instants);
  if (!times.format.empty())
    times.refuse(misfit, "does not fit --time-format " + shell_word(times.format));
  times.refuse(misfit, longest.format.empty()
                           ? "is neither a number nor a date such as 2024-03-01 10:30; say how it "
                             "is written with --time-format"
                           : "is not a date like those before it, which fit --time-format " +
                                 shell_word(longest.format));
}

bool is_date(std::string_view text, const std::string& format) {
  DateParser parser;
  if (!format.empty()) return parser.in_format(std::string(text), format).has_value();
  return std::ranges::any_of(kDateSpellings,
                             [&](auto one) { return parser.in_spelling(text, one).has_value(); });
}

bool looks_like_time(std::string_view text) {
  const auto has_digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  const std::size_t at = text.find_first_of(":T");
  return has_digit_at(0) && at != text.npos && (text[at] == ':' || at >= 8) &&
         has_digit_at(at - 1) && has_digit_at(at + 1);
}

bool is_compact_date(std::string_view text) {
  return text.size() == 8 && std::ranges::all_of(text, is_digit) &&
         DateParser().in_spelling(text, "%Y%m%d");
}

}  // namespace clsift::io
