#include "io/foreign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

using namespace std::string_view_literals;
using Words = std::vector<std::string>;

struct Wrapper {
  std::string_view magic;
  const char* format;
  const char* unwrap;
  std::size_t offset = 0;  // Of the magic.
};

constexpr std::array<Wrapper, 6> kWrappers = {{
    {"\x1f\x8b\x08"sv, "compressed with gzip", "gzip -dc"},
    {"1AY&SY"sv, "compressed with bzip2", "bzip2 -dc", 4},
    {"\xfd\x37zXZ\0"sv, "compressed with xz", "xz -dc"},
    {"\x28\xb5\x2f\xfd"sv, "compressed with zstd", "zstd -dc"},
    {"\xff\xfe"sv, "UTF-16 text", "iconv -f UTF-16 -t UTF-8"},
    {"\xfe\xff"sv, "UTF-16 text", "iconv -f UTF-16 -t UTF-8"},
}};

// Bytes past the end count as 0.
std::uint64_t little_endian(std::string_view file, std::size_t offset, std::size_t bytes) {
  std::uint64_t value = 0;
  while (bytes-- > 0)
    value = value << 8 | (offset + bytes < file.size() ? std::uint8_t(file[offset + bytes]) : 0);
  return value;
}

class Advisor {
 public:
  Advisor(std::string_view file, const std::string& name, const Words& call)
      : file_(file), name_(name), call_(call) {}

  [[nodiscard]] Foreign wrapped(const Wrapper& wrapper) const {
    return {wrapper.format, piped(fmt::format("{} {}", wrapper.unwrap, shell_word(name_)))};
  }

  [[nodiscard]] Foreign zip() const {
    constexpr std::size_t kNameLength = 26, kName = 30;
    const std::string first(
        file_.substr(std::min(kName, file_.size()), little_endian(file_, kNameLength, 2)));
    const bool is_array = first.ends_with(".npy");
    if (!is_array && !first.ends_with(".csv") && !first.ends_with(".tsv") &&
        !first.ends_with(".txt"))
      return {"a zip archive, such as .xlsx or .ods", "save the table as .csv"};
    return {is_array ? "a .npz archive" : "a zip archive",
            "for its first member, " +
                piped(fmt::format("unzip -p {} {}", shell_word(name_), shell_word(first)))};
  }

  [[nodiscard]] Foreign wav() const {
    constexpr std::uint64_t kInteger = 1, kFloat = 3, kExtended = 0xfffe;
    std::uint64_t coding = 0, channels = 0, bits = 0, start = 12, bytes = 0;
    for (; start + 8 <= file_.size(); start += bytes + bytes % 2) {
      const std::string_view chunk = file_.substr(start, 4);
      bytes = little_endian(file_, start + 4, 4);
      start += 8;
      if (chunk == "data") break;
      if (chunk != "fmt ") continue;
      coding = little_endian(file_, start, 2);
      if (coding == kExtended) coding = little_endian(file_, start + 24, 2);
      channels = little_endian(file_, start + 2, 2);
      bits = little_endian(file_, start + 14, 2);
    }
    if (channels == 0 || start > file_.size())
      return {"a WAV file that is damaged", "save it again"};
    const auto flags = [&](const std::string& dtype, const std::string& frames) {
      Words words = {"--dtype " + dtype,
                     "--shape=" + frames + (channels > 1 ? fmt::format("x{}", channels) : "")};
      if (channels > 1 && !has_flag("--axis") && std::ranges::count(call_, "filter2d") == 0)
        words.emplace_back("--axis 0");
      return fmt::format(" {}", fmt::join(words, " "));
    };
    const bool is_plain = coding == kInteger ? bits == 8 || bits == 16 || bits == 32
                                             : coding == kFloat && (bits == 32 || bits == 64);
    if (!is_plain)
      return {"a WAV file", piped(fmt::format("sox -t wav {} -t f32 -", shell_word(name_))) +
                                flags("float32", "-1")};
    const std::string dtype = fmt::format("{}{}",
                                          coding == kFloat ? "float"
                                          : bits == 8      ? "uint"
                                                           : "int",
                                          bits);
    // A recorder that was stopped leaves a length of 0, or one that is too large.
    const std::uint64_t present = file_.size() - start;
    const std::uint64_t frames =
        (bytes == 0 ? present : std::min(bytes, present)) / (channels * bits / 8);
    return {"a WAV file", fmt::format("run: {}{} --offset {}", call_with(name_),
                                      flags(dtype, std::to_string(frames)), start)};
  }

 private:
  [[nodiscard]] bool has_flag(const std::string& flag) const {
    return std::ranges::any_of(call_, [&](const std::string& word) {
      return word == flag || word.starts_with(flag + "=");
    });
  }

  // The user's call with another input. A WAV file's type and columns are not theirs to choose.
  [[nodiscard]] std::string call_with(const std::string& input) const {
    Words words = call_.empty() ? Words{"clsift", "...", name_} : call_;
    const auto own = std::ranges::find(words, name_);
    if (own != words.end()) *own = input;
    for (const std::string flag : {"--dtype", "--columns"}) {
      const auto given =
          std::ranges::find_if(words, [&](auto& word) { return word.starts_with(flag); });
      if (given != words.end() && file_.starts_with("RIFF"))
        words.erase(given, given + (*given == flag ? 2 : 1));
    }
    std::ranges::transform(words, words.begin(), shell_word);
    return fmt::format("{}", fmt::join(words, " "));
  }

  [[nodiscard]] std::string piped(const std::string& source) const {
    return fmt::format("run: {} | {}", source, call_with("-"));
  }

  std::string_view file_;
  const std::string& name_;
  const Words& call_;
};

}  // namespace

std::optional<Foreign> recognize_foreign(std::string_view file, const std::string& name,
                                         const std::vector<std::string>& call) {
  const Advisor advisor(file, name, call);
  for (const Wrapper& wrapper : kWrappers) {
    if (file.substr(std::min(wrapper.offset, file.size())).starts_with(wrapper.magic))
      return advisor.wrapped(wrapper);
  }
  if (file.starts_with("PK\x03\x04"sv)) return advisor.zip();
  if (file.starts_with("RIFF") && file.substr(4, 8).ends_with("WAVE")) return advisor.wav();
  return std::nullopt;
}

}  // namespace clsift::io
