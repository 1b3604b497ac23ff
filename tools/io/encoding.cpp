#include "io/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <array>
#include <cstdint>
#include <utility>

#include "io/errors.hpp"
#include "io/table/lines.hpp"

namespace clsift::io {
namespace {

using namespace std::string_view_literals;

// That of UTF-32LE starts with that of UTF-16LE.
constexpr std::array<std::pair<std::string_view, const char*>, 5> kByteOrderMarks = {{
    {"\xef\xbb\xbf"sv, ""},
    {"\xff\xfe\0\0"sv, "UTF-32LE"},
    {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe"sv, "UTF-16LE"},
    {"\xfe\xff"sv, "UTF-16BE"},
}};

Memory converted(const Memory& bytes, const std::string& name, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    bad_input(fmt::format("--encoding is {}; it must be one that iconv -l lists, such as latin1",
                          quote(encoding)));
  const std::shared_ptr<void> closer(converter, iconv_close);
  // A character takes at least one byte there, and at most four here.
  const Memory room = reserve(4 * bytes.size() + 1);
  char* from = bytes.data();
  char* to = room.data();
  std::size_t unread = bytes.size();
  std::size_t unused = room.size();
  iconv(converter, &from, &unread, &to, &unused);
  const std::string_view text(room.data(), room.size() - unused);
  if (unread > 0)
    bad_input(fmt::format("{}, line {}: the bytes are not {} text; --encoding names the file's own",
                          name, line_at(text, text.size()), encoding));
  return Memory(std::string(text));
}

Memory decoded(const Memory& file, const std::string& name, const std::string& encoding) {
  for (const auto& [mark, marked] : kByteOrderMarks) {
    if (!file.text().starts_with(mark)) continue;
    const Memory rest = file.from(mark.size());
    return *marked == 0 ? rest : converted(rest, name, marked);
  }
  return encoding.empty() ? file : converted(file, name, encoding);
}

}  // namespace

Memory as_utf8(const Memory& file, const std::string& name, const std::string& encoding) {
  Memory text = decoded(file, name, encoding);
  if (const std::size_t nul = text.text().find('\0'); nul != std::string_view::npos)
    bad_input(
        fmt::format("{}, line {} has a NUL byte, which no table holds; a raw file needs --dtype "
                    "and --shape, and UTF-16 with no byte-order mark --encoding UTF-16LE",
                    name, line_at(text.text(), nul)));
  return text;
}

}  // namespace clsift::io
