#include "io/dtype.hpp"

#include <array>
#include <bit>

namespace clsift::io {
namespace {

struct Spelling {
  DType dtype;
  std::string_view name;
  std::string_view code;
};

// In the order of DType's values, which start at 1.
constexpr std::array<Spelling, 10> kSpellings = {{
    {DType::float32, "float32", "f4"},
    {DType::float64, "float64", "f8"},
    {DType::int8, "int8", "i1"},
    {DType::int16, "int16", "i2"},
    {DType::int32, "int32", "i4"},
    {DType::int64, "int64", "i8"},
    {DType::uint8, "uint8", "u1"},
    {DType::uint16, "uint16", "u2"},
    {DType::uint32, "uint32", "u4"},
    {DType::uint64, "uint64", "u8"},
}};

constexpr char kHostOrder = std::endian::native == std::endian::little ? '<' : '>';

const Spelling& spelling_of(DType dtype) {
  return kSpellings.at(static_cast<std::size_t>(dtype) - 1);
}

}  // namespace

std::optional<StoredType> parse_dtype(std::string_view text) {
  const bool has_order = text.find_first_of("<>|=") == 0;
  const bool swapped = text.starts_with(kHostOrder == '<' ? '>' : '<');
  const std::string_view code = text.substr(has_order ? 1 : 0);
  if (code == "b1") return StoredType{DType::uint8};
  if (text == "float16" || code == "f2") return StoredType{DType::float32, swapped, true};
  for (const Spelling& spelling : kSpellings) {
    if (text == spelling.name || code == spelling.code) {
      return StoredType{spelling.dtype, swapped && size_of(spelling.dtype) > 1};
    }
  }
  return std::nullopt;
}

std::string_view StoredType::name() const { return is_half ? "float16" : dtype_name(dtype); }

std::string_view dtype_name(DType dtype) { return spelling_of(dtype).name; }

std::string dtype_code(DType dtype) {
  return (size_of(dtype) == 1 ? '|' : kHostOrder) + std::string(spelling_of(dtype).code);
}

std::string dtype_names() {
  std::string names = "float16";
  for (const Spelling& spelling : kSpellings) names.append(", ").append(spelling.name);
  return names;
}

}  // namespace clsift::io
