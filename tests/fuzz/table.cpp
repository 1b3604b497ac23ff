// Fuzzes the table reader. The first two bytes choose the flags, and may make the first line a
// --time-format.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::array<std::vector<std::string>, 4> columns = {{{}, {"1"}, {"a", "0"}, {"7"}}};
  const std::array<clsift::io::TableFlags, 8> flags = {
      {{},
       {.decimal = ','},
       {.thousands = '.'},
       {.separator = ';', .thousands = ' '},
       {.separator = ' ', .comment = '%'},
       {.comment = 0, .missing = {"x", "-9"}},
       {.any_missing = true},
       {.first_line = 3, .last_line = 9, .encoding = "latin1"}}};
  clsift::io::TableFlags table = flags.at(data[1] % 8);
  if (data[1] >= 128) table.header = data[1] / 8 % 4;
  const std::array<std::optional<std::string>, 4> times = {{{}, "0,1", "0", "t"}};
  std::string text(data + 2, data + size), format;
  if (data[0] / 64 == 1) {
    format = text.substr(0, text.find('\n'));
    text.erase(0, format.size() + 1);
  }
  clsift::fuzz::decode(text, {.columns = columns.at(data[0] % 4),
                              .time_column = times.at(data[1] / 32 % 4),
                              .time_format = format,
                              .table = table,
                              .takes_times = true,
                              .columns_optional = data[0] >= 128,
                              .text_dtype = static_cast<clsift::DType>(data[0] / 4 % 10 + 1)});
  return 0;
}
