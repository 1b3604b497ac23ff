#include "io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kLengthOffset = kMagic.size() + 2;

// Reads the Python dictionary that describes the array.
class DictionaryParser {
 public:
  DictionaryParser(std::string_view text, const std::string& name) : rest_(text), name_(name) {}

  StoredArray parse() {
    std::optional<StoredType> type;
    std::optional<bool> fortran_order;
    std::optional<Extents> shape;
    expect("{");
    for_each_item("}", [&] {
      const std::string_view key = read_string();
      expect(":");
      if (key == "descr") {
        type = read_type();
      } else if (key == "shape") {
        shape = read_shape();
      } else if (key == "fortran_order") {
        fortran_order = accept("True");
        if (!*fortran_order) expect("False");
      } else {
        fail("it has the unknown key " + quote(key));
      }
    });
    if (!type || !fortran_order || !shape) fail("it lacks descr, fortran_order or shape");
    return {*type, *shape, *fortran_order};
  }

 private:
  [[noreturn]] void fail(const std::string& reason) const {
    bad_input(fmt::format("{}: the .npy header is damaged: {}", name_, reason));
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    fail(fmt::format("expected {} at {}", wanted, quote(rest_)));
  }

  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool accept(std::string_view token) {
    skip_blanks();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail_expecting(token);
  }

  template <class ReadItem>
  void for_each_item(std::string_view closing, ReadItem read_item) {
    while (!accept(closing)) {
      read_item();
      if (!accept(",")) return expect(closing);
    }
  }

  std::string_view read_string() {
    const bool is_double_quoted = accept("\"");
    if (!is_double_quoted) expect("'");
    const std::size_t end = rest_.find(is_double_quoted ? '"' : '\'');
    if (end == std::string_view::npos) fail_expecting("a closing quote");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  StoredType read_type() {
    if (accept("[")) bad_input(name_ + " holds a structured array; save one of its fields instead");
    const std::string_view code = read_string();
    if (const auto type = parse_dtype(code)) return *type;
    bad_input(fmt::format("{} has the dtype {}; the supported types are {}", name_, quote(code),
                          dtype_names()));
  }

  Extents read_shape() {
    Extents shape;
    expect("(");
    for_each_item(")", [&] {
      skip_blanks();
      std::int64_t length = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), length);
      if (error != std::errc{} || length < 0) fail_expecting("a length from 0 to 2^63 - 1");
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
      accept("L");  // As Python 2 wrote long integers.
      shape.push_back(length);
    });
    return shape;
  }

  std::string_view rest_;
  const std::string& name_;
};

}  // namespace

bool is_npy(std::string_view file) { return file.starts_with(kMagic); }

StoredArray parse_npy_header(std::string_view file, const std::string& name) {
  const auto byte = [&](std::size_t position) -> std::size_t {
    if (position >= file.size()) {
      bad_input(fmt::format("{} is cut short: it ends inside its .npy header, after {} bytes", name,
                            file.size()));
    }
    return static_cast<unsigned char>(file[position]);
  };
  const std::size_t version = byte(kMagic.size());
  if (version < 1 || version > 3) {
    bad_input(fmt::format("{} is a .npy file of version {}; versions 1 to 3 are supported", name,
                          version));
  }
  const std::size_t start = kLengthOffset + (version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t position = start; position-- > kLengthOffset;) {
    length = length * 256 + byte(position);
  }
  byte(start + length - 1);
  StoredArray stored = DictionaryParser(file.substr(start, length), name).parse();
  stored.offset = start + length;
  return stored;
}

std::string npy_header(const Layout& layout) {
  constexpr std::size_t kAlignment = 64;
  const Extents shape = layout.shape();
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  dtype_code(layout.dtype()), fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  while ((kLengthOffset + 2 + text.size() + 1) % kAlignment != 0) text += ' ';
  text += '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(text.size() % 256),
                                          static_cast<char>(text.size() / 256)};
  return std::string(kMagic) + version_and_length + text;
}

}  // namespace clsift::io
