// Fuzzes the .npy reader: as a whole file, and as the text of a header of the right length.
#include <cstdint>
#include <string>

#include "decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const std::string magic = "\x93NUMPY";
  const std::string version_and_length = {1, 0, static_cast<char>(size % 256),
                                          static_cast<char>(size / 256)};
  clsift::fuzz::decode(magic + bytes);
  clsift::fuzz::decode(magic + version_and_length + bytes + std::string(64, 'x'));
  // The headers that the advice for other formats is taken from.
  clsift::fuzz::decode("RIFF....WAVE" + bytes);
  clsift::fuzz::decode("PK\3\4" + bytes);
  return 0;
}
