#include "io/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/errors.hpp"
#include "io/number.hpp"
#include "io/rounding.hpp"

namespace clsift::io {
namespace {

int checked_axis(int axis, const Layout& layout, const std::string& path,
                 const char* lead = "--axis is") {
  const auto count = static_cast<int>(layout.shape().size());
  if (count == 0) bad_input(path + " holds one value with no dimensions; it needs at least one");
  if (axis < -count || axis >= count) {
    bad_input(fmt::format("{} {}, but {} has {} dimension{}; it must be from {} to {}", lead, axis,
                          path, count, count == 1 ? "" : "s", -count, count - 1));
  }
  return axis < 0 ? axis + count : axis;
}

// The elements keep their places, so the layout keeps its strides.
Array as_uint32(const Array& array, const std::string& path) {
  const Layout& layout = array.layout;
  if (layout.dtype() == DType::uint32) return array;
  const Layout converted(DType::uint32, layout.shape(), layout.strides());
  const Memory memory = allocate(converted.bytes());
  visit_dtype(layout.dtype(), [&]<class T>(T) {
    for (std::int64_t i = 0, count = layout.size(); i < count; ++i) {
      const T value = array.memory.as<T>()[i];
      const auto whole = to_integer<std::uint32_t>(value);
      if (!whole) {
        const std::int64_t row = i / layout.strides()[0] % layout.shape()[0];
        bad_input(fmt::format("{} holds {} in row {}; match takes whole numbers from 0 to {}", path,
                              +value, row, UINT32_MAX));
      }
      memory.as<std::uint32_t>()[i] = *whole;
    }
  });
  return {memory, converted};
}

Array read_sets(const std::string& path, std::optional<int> axis, const ReadOptions& options) {
  Array array = read_array(path, options);
  Extents shape = array.layout.shape();
  Extents strides = array.layout.strides();
  if (shape.empty() || shape.size() > 2) {
    bad_input(fmt::format("{} has {} dimensions; match takes 1 or 2", path, shape.size()));
  }
  if (shape.size() == 1) {
    shape = {1, shape[0]};
    strides = {std::max<std::int64_t>(shape[1], 1), 1};
  } else if (checked_axis(axis.value_or(-1), array.layout, path) == 0) {
    std::swap(shape[0], shape[1]);
    std::swap(strides[0], strides[1]);
  }
  if (shape[1] < 1 || shape[1] > CLSIFT_MAX_MATCH_VALUES) {
    bad_input(fmt::format("{} has rows of {} values; match takes 1 to {}", path, shape[1],
                          CLSIFT_MAX_MATCH_VALUES));
  }
  array.layout = Layout(array.layout.dtype(), shape, strides);
  return as_uint32(array, path);
}

// A table of one line or one column becomes one signal, unless `axis` needs two dimensions.
Array read_for_axis(const std::string& path, std::optional<int> axis, const ReadOptions& options) {
  Array array = read_array_keeping_integers(path, options);
  if (array.is_table) {
    const Extents shape = array.layout.shape();
    const bool asks_for_two_dimensions = axis && (*axis < -1 || *axis > 0);
    if (array.times && axis.value_or(0) % 2 != 0 && (shape[1] > 1 || asks_for_two_dimensions))
      bad_input(fmt::format("--axis is {}, but with --time signals run down the columns", *axis));
    if (((shape[0] == 1 && !array.times) || shape[1] == 1) && !asks_for_two_dimensions) {
      array.layout = Layout(array.layout.dtype(), {array.layout.size()});
    }
  }
  return array;
}

}  // namespace

Signals read_signals(const std::string& path, std::optional<int> axis, const ReadOptions& options) {
  Array array = read_for_axis(path, axis, options);
  const int chosen = checked_axis(axis.value_or(array.is_table ? 0 : -1), array.layout, path);
  return {std::move(array), chosen};
}

Signals read_whole_rows(const std::string& path, const std::vector<int>& axes,
                        const ReadOptions& options) {
  Array array = read_for_axis(path, axes.size() == 1 ? axes[0] : 1, options);
  const std::vector<int> chosen = checked_axes(axes, array.layout, path);
  return {std::move(array), chosen[0], chosen.size() > 1 ? chosen : std::vector<int>{}};
}

std::vector<int> checked_axes(const std::vector<int>& axes, const Layout& layout,
                              const std::string& name) {
  std::vector<int> chosen;
  for (const int axis : axes) {
    const int one = checked_axis(axis, layout, name, "--axes has");
    if (std::ranges::count(chosen, one) > 0)
      bad_input(fmt::format("--axes names axis {} of {} twice", one, name));
    chosen.push_back(one);
  }
  return chosen;
}

std::pair<Array, Array> read_rows_and_queries(const std::string& rows_path,
                                              const std::string& queries_path,
                                              std::optional<int> axis, const ReadOptions& options) {
  ReadOptions for_rows = options;
  for_rows.text_dtype = DType::uint32;
  Array rows = read_sets(rows_path, axis, for_rows);
  ReadOptions for_queries = for_second_file(options);
  for_queries.columns = options.columns;
  for_queries.columns_optional = true;
  for_queries.text_dtype = DType::uint32;
  return {std::move(rows), read_sets(queries_path, axis, for_queries)};
}

Array read_row_values(const std::string& flag, const std::string& path, const Signals& signals,
                      const ReadOptions& options) {
  Array array = read_array(path, for_second_file(options));
  const Layout rows(array.layout.dtype(), row_shape(signals));
  const Extents shape = array.layout.shape();
  if (shape == rows.shape()) return array;
  const bool is_list = std::count_if(shape.begin(), shape.end(), [](auto n) { return n != 1; }) < 2;
  if (!is_list || array.layout.size() != rows.size()) {
    bad_input(fmt::format(
        "{} {} holds {} values, but it needs one for each of the input's {} rows", flag, path,
        is_list ? std::to_string(array.layout.size()) : fmt::format("{}", fmt::join(shape, "x")),
        rows.size()));
  }
  array.layout = rows;
  return array;
}

void copy_flags(const Array& values, const std::string& name, std::uint8_t* flags) {
  visit_dtype(values.layout.dtype(), [&]<class T>(T) {
    for (std::int64_t row = 0, count = values.layout.size(); row < count; ++row) {
      const T value = values.memory.as<T>()[element_offset(values.layout, row)];
      if (std::isnan(value)) {
        bad_input(fmt::format("{} holds NaN for row {}; a flag is 0 or 1", name, row));
      }
      flags[row] = value != 0 ? 1 : 0;
    }
  });
}

std::vector<std::string> row_names(const Signals& signals) {
  const Extents rows = row_shape(signals);
  const bool are_columns = signals.axis == 0 && signals.axes.empty() &&
                           (!rows.empty() || signals.array.column_names.size() == 1);
  return are_columns ? signals.array.column_names : std::vector<std::string>{};
}

Layout row_starts(const Signals& signals) {
  Extents strides = signals.array.layout.strides();
  strides.erase(strides.begin() + signals.axis);
  return {signals.array.layout.dtype(), row_shape(signals), strides};
}

Extents row_shape(const Signals& signals) {
  Extents shape;
  int axis = 0;
  for (const std::int64_t length : signals.array.layout.shape()) {
    if (axis != signals.axis && std::ranges::count(signals.axes, axis) == 0)
      shape.push_back(length);
    ++axis;
  }
  return shape;
}

}  // namespace clsift::io
