#include "io/system.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "io/memory.hpp"

namespace clsift::test {
namespace {

// The value, and how many characters it took; or minus that if it is out of range.
template <class Real>
void check_read(const std::string& text, Real expected, std::ptrdiff_t length) {
  CAPTURE(text);
  Real value = 7;
  const auto [end, error] =
      io::system::from_chars_by_strtod(text.data(), text.data() + text.size(), value);
  CHECK(value == expected);
  CHECK(end - text.data() == std::abs(length));
  CHECK(error == (length > 0   ? std::errc{}
                  : length < 0 ? std::errc::result_out_of_range
                               : std::errc::invalid_argument));
}

TEST_CASE("the stand-in for from_chars reads what that does, and no more") {
  check_read("-1.5e+3x", -1500.0, 7);
  check_read("5e-324", 5e-324, 6);
  check_read("1.00000005960464477539062501", 1.0000001F, 28);
  check_read("-inf", -HUGE_VAL, 4);
  check_read("0x10", 0.0, 1);
  check_read("1e999", 7.0, -5);
  check_read("1e-60", 7.0F, -5);
  for (const char* text : {"", " 1", "+1", "e5", "-"}) check_read(text, 7.0, 0);
}

TEST_CASE("scratch that lies in a file lasts as long as any part of it") {
  constexpr std::size_t kMostInRam = std::size_t{1} << 30;
  io::Memory end;
  {
    const io::Memory whole = io::allocate(kMostInRam + 2);
    whole.data()[kMostInRam] = 'x';
    end = whole.from(kMostInRam);
  }
  CHECK(end.text() == std::string_view("x\0", 2));
}

}  // namespace
}  // namespace clsift::test
