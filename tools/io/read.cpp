#include "io/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/encoding.hpp"
#include "io/errors.hpp"
#include "io/foreign.hpp"
#include "io/npy.hpp"
#include "io/table/table.hpp"

namespace clsift::io {
namespace {

std::string describe(const StoredArray& stored) {
  return fmt::format("{} of shape ({})", stored.type.name(), fmt::join(stored.shape, ", "));
}

Layout checked_layout(const StoredArray& stored, const std::string& name) {
  if (stored.shape.size() > CLSIFT_MAX_DIMENSIONS) {
    bad_input(fmt::format("{} has {} dimensions; the limit is {}", name, stored.shape.size(),
                          CLSIFT_MAX_DIMENSIONS));
  }
  // Leaves room for 16 bytes an element, which a list of hits may need.
  constexpr std::int64_t kMostElements = std::int64_t{1} << 58;
  Extents strides = stored.shape;
  std::int64_t elements = 1;
  for (std::size_t step = 0; step < strides.size(); ++step) {
    const std::size_t d = stored.fortran_order ? step : strides.size() - 1 - step;
    if (stored.shape[d] > kMostElements / elements) {
      bad_input(fmt::format("{} is too short for {}: the shape is too large for any file", name,
                            describe(stored)));
    }
    strides[d] = elements;
    elements *= std::max<std::int64_t>(stored.shape[d], 1);
  }
  return {stored.type.dtype, stored.shape, strides};
}

// The library takes only elements that are aligned and in the host's byte order.
Memory native_copy(const Memory& source, const Layout& layout, bool swapped) {
  Memory copy = allocate(layout.bytes());
  visit_dtype(layout.dtype(), [&, bytes = layout.bytes()](auto zero) {
    const char* from = source.data();
    char* to = copy.data();
    for (std::size_t start = 0; start < bytes; start += sizeof zero) {
      if (swapped) {
        std::reverse_copy(from + start, from + start + sizeof zero, to + start);
      } else {
        std::memcpy(to + start, from + start, sizeof zero);
      }
    }
  });
  return copy;
}

float widened(std::uint16_t half) {
  const int exponent = (half >> 10) & 31;
  const int fraction = half & 1023;
  using Limits = std::numeric_limits<float>;
  const float magnitude =
      exponent == 31  ? (fraction == 0 ? Limits::infinity() : Limits::quiet_NaN())
      : exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                      : std::ldexp(static_cast<float>(1024 + fraction), exponent - 25);
  return half >> 15 != 0 ? -magnitude : magnitude;
}

Memory widened_copy(const Memory& halves, const Layout& layout) {
  Memory copy = allocate(layout.bytes());
  std::transform(halves.as<std::uint16_t>(), halves.as<std::uint16_t>() + layout.size(),
                 copy.as<float>(), widened);
  return copy;
}

// `source` says where the shape came from.
Array decode_binary(const Memory& file, const std::string& name, const StoredArray& stored,
                    std::string_view source, const ReadOptions& options) {
  if (options.time_column)
    bad_input(fmt::format("--time goes with a text table, but {} is a binary file; use --time-file",
                          name));
  if (!options.columns.empty() && !options.columns_optional) {
    bad_input(fmt::format("--columns goes with a text table, but {} is a binary file", name));
  }
  if (options.table != TableFlags{} && !options.is_second_file)
    bad_input(fmt::format(
        "--separator, --decimal, --thousands, --comment, --missing, --lines, "
        "--empty-rows, --encoding and --header go with a text table, but {} is a binary file",
        name));
  const Layout layout = checked_layout(stored, name);
  const Layout as_stored(stored.type.is_half ? DType::uint16 : layout.dtype(), layout.shape());
  Memory data = file.from(stored.offset);
  if (data.size() != as_stored.bytes()) {
    const std::string sizes = fmt::format("it holds {} bytes of data, but {} {}, which takes {}",
                                          data.size(), source, describe(stored), as_stored.bytes());
    if (data.size() < as_stored.bytes()) bad_input(fmt::format("{} is cut short: {}", name, sizes));
    options.warn(fmt::format("the end of {} is ignored: {}", name, sizes));
  }
  const bool aligned = reinterpret_cast<std::uintptr_t>(data.data()) % stored.type.bytes() == 0;
  if (!aligned || stored.type.swapped) data = native_copy(data, as_stored, stored.type.swapped);
  return {stored.type.is_half ? widened_copy(data, layout) : data, layout};
}

Array decode_npy(const Memory& file, const std::string& name, const ReadOptions& options) {
  const StoredArray stored = parse_npy_header(file.text(), name);
  const bool other_type = options.dtype && options.dtype->name() != stored.type.name();
  const auto agree = [](std::int64_t wanted, std::int64_t is) {
    return wanted == is || wanted < 0;
  };
  if (other_type || (options.shape && !std::ranges::equal(*options.shape, stored.shape, agree))) {
    bad_input(fmt::format("{} does not fit {}, a .npy file that holds {}; leave the flag out",
                          other_type ? "--dtype" : "--shape", name, describe(stored)));
  }
  return decode_binary(file, name, stored, "its header promises", options);
}

// Puts the length that the file's size gives in place of a -1.
void complete_shape(StoredArray& stored, std::size_t bytes, const std::string& name) {
  const auto open = std::ranges::find(stored.shape, -1);
  if (open == stored.shape.end()) return;
  std::size_t step = stored.type.bytes();
  for (const std::int64_t length : stored.shape) step *= length < 0 ? 1 : length;
  if (step == 0) bad_input("--shape has both -1 and 0, so the file's size cannot give the length");
  *open = static_cast<std::int64_t>(bytes / step);
  if (bytes % step == 0) return;
  bad_input(fmt::format(
      "{} holds {} bytes of data, which is no multiple of the {} that --dtype and --shape ask for; "
      "check them and --offset, or leave out the last {} with --shape {}",
      name, bytes, step, bytes % step, fmt::join(stored.shape, "x")));
}

Array decode_raw(const Memory& file, const std::string& name, const ReadOptions& options) {
  if (!options.dtype || !options.shape) {
    bad_input(fmt::format("{} is missing: the raw file {} needs both --dtype and --shape",
                          options.dtype ? "--shape" : "--dtype", name));
  }
  StoredArray stored = {*options.dtype, *options.shape, false, options.offset.value_or(0)};
  if (stored.offset > file.size()) {
    bad_input(
        fmt::format("--offset is {}, but {} has only {} bytes", stored.offset, name, file.size()));
  }
  const auto foreign = options.offset ? std::nullopt : recognize_foreign(file.text(), name);
  if (foreign)
    options.warn(
        fmt::format("{} seems to be {}, but is read as raw from its first byte; without "
                    "--shape a message says how to read it, and --offset 0 ends this warning",
                    name, foreign->format));
  complete_shape(stored, file.size() - stored.offset, name);
  return decode_binary(file, name, stored, "--dtype and --shape ask for", options);
}

}  // namespace

Memory text_of_table(const Memory& file, const std::string& name, const ReadOptions& options) {
  if (const auto foreign = recognize_foreign(file.text(), name))
    bad_input(fmt::format("{} is {}; {}", name, foreign->format, foreign->advice));
  if (name.ends_with(".npy"))
    bad_input(name +
              (file.size() == 0 ? " is empty" : " is not a .npy file: it lacks NumPy's magic"));
  return as_utf8(file, name, options.table.encoding);
}

ReadOptions for_second_file(const ReadOptions& options) {
  const TableFlags& flags = options.table;
  return {.table = {.separator = flags.separator,
                    .decimal = flags.decimal,
                    .thousands = flags.thousands,
                    .comment = flags.comment,
                    .encoding = flags.encoding},
          .is_second_file = true,
          .warn = options.warn,
          .on_cell = options.on_cell};
}

Array read_array(const std::string& path, const ReadOptions& options) {
  return decode_array(load_file(path), path, options);
}

Array decode_array(const Memory& file, const std::string& name, const ReadOptions& options) {
  if (is_npy(file.text()) && !options.offset) return decode_npy(file, name, options);
  if (options.shape || options.offset) return decode_raw(file, name, options);
  return parse_table(text_of_table(file, name, options).text(), name, options);
}

}  // namespace clsift::io
