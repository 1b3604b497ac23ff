// Fuzzes the table reader. The first byte chooses --dtype and --columns.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::array<std::vector<std::string>, 4> columns = {{{}, {"1"}, {"a", "0"}, {"7"}}};
  clsift::fuzz::decode(std::string(data + 1, data + size),
                       {.columns = columns.at(data[0] % 4),
                        .columns_optional = data[0] >= 128,
                        .text_dtype = static_cast<clsift::DType>(data[0] / 4 % 10 + 1)});
  return 0;
}
