#include "io/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "io/errors.hpp"
#include "io/npy.hpp"
#include "io/table.hpp"

namespace clsift::io {
namespace {

using namespace std::string_view_literals;

std::string describe(const StoredArray& stored) {
  return fmt::format("{} of shape ({})", dtype_name(stored.type.dtype),
                     fmt::join(stored.shape, ", "));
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

// `source` says where the shape came from.
Array decode_binary(const Memory& file, const std::string& name, const StoredArray& stored,
                    std::string_view source, const ReadOptions& options) {
  if (options.time_column)
    bad_input(fmt::format("--time goes with a text table, but {} is a binary file; use --time-file",
                          name));
  if (!options.columns.empty() && !options.columns_optional) {
    bad_input(fmt::format("--columns goes with a text table, but {} is a binary file", name));
  }
  const Layout layout = checked_layout(stored, name);
  if (stored.offset > file.size()) {
    bad_input(
        fmt::format("--offset is {}, but {} has only {} bytes", stored.offset, name, file.size()));
  }
  const Memory data = file.from(stored.offset);
  if (data.size() != layout.bytes()) {
    const std::string sizes = fmt::format("it holds {} bytes of data, but {} {}, which takes {}",
                                          data.size(), source, describe(stored), layout.bytes());
    if (data.size() < layout.bytes()) bad_input(fmt::format("{} is cut short: {}", name, sizes));
    options.warn(fmt::format("the end of {} is ignored: {}", name, sizes));
  }
  const bool aligned = reinterpret_cast<std::uintptr_t>(data.data()) % size_of(layout.dtype()) == 0;
  if (aligned && !stored.type.swapped) return {data, layout};
  return {native_copy(data, layout, stored.type.swapped), layout};
}

Array decode_npy(const Memory& file, const std::string& name, const ReadOptions& options) {
  const StoredArray stored = parse_npy_header(file.text(), name);
  const bool other_type = options.dtype && options.dtype->dtype != stored.type.dtype;
  if (other_type || (options.shape && *options.shape != stored.shape)) {
    bad_input(fmt::format("{} does not fit {}, a .npy file that holds {}; leave the flag out",
                          other_type ? "--dtype" : "--shape", name, describe(stored)));
  }
  return decode_binary(file, name, stored, "its header promises", options);
}

Array decode_raw(const Memory& file, const std::string& name, const ReadOptions& options) {
  if (!options.dtype || !options.shape) {
    bad_input(fmt::format("{} is missing: the raw file {} needs both --dtype and --shape",
                          options.dtype ? "--shape" : "--dtype", name));
  }
  const StoredArray stored = {*options.dtype, *options.shape, false, options.offset.value_or(0)};
  return decode_binary(file, name, stored, "--dtype and --shape ask for", options);
}

void require_text(std::string_view file, const std::string& name) {
  if (name.ends_with(".npy")) {
    bad_input(name + (file.empty() ? " is empty" : " is not a .npy file: it lacks NumPy's magic"));
  }
  if (file.starts_with("\xff\xfe"sv) || file.starts_with("\xfe\xff"sv)) {
    bad_input(name + " is UTF-16 text; save it as UTF-8");
  }
  if (file.starts_with("PK\x03\x04"sv)) {
    bad_input(name + " is a zip archive, such as .npz or .xlsx; save the array as .npy or .csv");
  }
  if (file.substr(0, 4096).find('\0') != std::string_view::npos) {
    bad_input(name + " is neither .npy nor UTF-8 text; a raw file needs --dtype and --shape");
  }
}

}  // namespace

Array read_array(const std::string& path, const ReadOptions& options) {
  return decode_array(load_file(path), path, options);
}

Array decode_array(const Memory& file, const std::string& name, const ReadOptions& options) {
  if (is_npy(file.text()) && !options.offset) return decode_npy(file, name, options);
  if (options.shape || options.offset) return decode_raw(file, name, options);
  require_text(file.text(), name);
  return parse_table(file.text(), name, options);
}

}  // namespace clsift::io
