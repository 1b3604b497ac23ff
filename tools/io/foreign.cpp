#include "io/foreign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

using namespace std::string_view_literals;

struct KnownFormat {
  std::size_t offset;  // Of the magic.
  std::string_view magic;
  const char* format;
  const char* advice;  // With {} for the file.
};

constexpr std::array<KnownFormat, 6> kKnownFormats = {{
    {0, "\x1f\x8b\x08"sv, "compressed with gzip", "pipe it in as the file -, from: gzip -dc {}"},
    {4, "1AY&SY"sv, "compressed with bzip2", "pipe it in as the file -, from: bzip2 -dc {}"},
    {0, "\xfd\x37zXZ\0"sv, "compressed with xz", "pipe it in as the file -, from: xz -dc {}"},
    {0, "\x28\xb5\x2f\xfd"sv, "compressed with zstd",
     "pipe it in as the file -, from: zstd -dc {}"},
    {0, "PK\x03\x04"sv, "a zip archive, such as .npz or .xlsx",
     "save a spreadsheet as .csv, or unpack an archive with: unzip {}"},
    {8, "WAVE"sv, "a WAV file",
     "pipe it in as the file -, with --dtype float32 --shape=-1xCHANNELS --axis 0, from: "
     "sox {} -t f32 -"},
}};

}  // namespace

std::optional<Foreign> recognize_foreign(std::string_view file, const std::string& name) {
  for (const KnownFormat& known : kKnownFormats) {
    // A table may have a column WAVE.
    if (known.magic == "WAVE" && !file.starts_with("RIFF")) continue;
    if (file.substr(std::min(known.offset, file.size())).starts_with(known.magic))
      return Foreign{known.format, fmt::format(fmt::runtime(known.advice), shell_word(name))};
  }
  return std::nullopt;
}

}  // namespace clsift::io
