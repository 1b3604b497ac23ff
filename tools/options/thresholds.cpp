#include "options/thresholds.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "io/decimal.hpp"
#include "io/number.hpp"

namespace clsift::options {
namespace {

// What the flags say of the upper or the lower threshold.
class Bound {
 public:
  Bound(bool is_upper, const Arguments& arguments, const io::Signals& input,
        io::ReadOptions read_options)
      : is_upper_(is_upper), single_{.is_negative = !is_upper, .is_huge = true} {
    const std::string flag = is_upper ? "--above" : "--below";
    has_single_ = arguments.has(flag);
    if (has_single_) single_ = io::parse_decimal(arguments.text(flag));
    const std::string file_flag = flag + "-file";
    if (!arguments.has(file_flag)) return;
    const std::string& path = arguments.text(file_flag);
    source_ = file_flag + " " + path;
    read_options.on_cell = [this](std::string_view cell, std::int64_t /*line*/) {
      const bool is_nan = std::isnan(io::parse_number<double>(cell, true).value());
      cells_.push_back(is_nan ? io::Decimal{} : io::parse_decimal(cell));
    };
    file_ = io::read_row_values(file_flag, path, input, read_options);
  }

  [[nodiscard]] const std::optional<io::Array>& file() const { return file_; }
  [[nodiscard]] bool is_table() const { return file_ && file_->is_table; }

  [[nodiscard]] Threshold whole_single() const {
    if (!has_single_) return {};
    const io::Decimal whole = rounded(single_);
    if (const auto value = whole.as<std::int64_t>()) return *value;
    if (const auto value = whole.as<std::uint64_t>()) return *value;
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    return whole.is_negative ? -kInfinity : kInfinity;
  }

  // The `T` that gives the same hits in `row`; nothing if every `T` is a hit, which none can say.
  template <class T>
  [[nodiscard]] std::optional<T> whole_for(std::int64_t row) const {
    const io::Decimal whole = rounded(file_ ? from_file(row) : single_);
    if (const auto value = whole.as<T>()) return value;
    if (whole.is_negative == is_upper_) return std::nullopt;
    return is_upper_ ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min();
  }

 private:
  [[nodiscard]] io::Decimal rounded(io::Decimal threshold) const {
    return is_upper_ ? threshold.floor() : threshold.ceil();
  }

  [[nodiscard]] io::Decimal from_file(std::int64_t row) const {
    return io::visit_dtype(file_->layout.dtype(), [&]<class T>(T) {
      const T value = file_->memory.as<T>()[io::element_offset(file_->layout, row)];
      if (std::isnan(value)) {
        wrong_call(fmt::format("{} holds NaN for row {}; a threshold is a number or an infinity",
                               source_, row));
      }
      return is_table() ? cells_[static_cast<std::size_t>(row)] : io::to_decimal(value);
    });
  }

  bool is_upper_;
  bool has_single_{};
  io::Decimal single_;  // Without the flag, an infinity that gives no hit.
  std::string source_;
  std::optional<io::Array> file_;
  std::vector<io::Decimal> cells_;  // Of a table.
};

template <class T>
RowThresholds<io::Array> whole_by_row(const Bound& upper, const Bound& lower, const Extents& rows) {
  const Layout layout(dtype_of<T>, rows);
  const io::Memory above = io::allocate(layout.bytes());
  const io::Memory below = io::allocate(layout.bytes());
  for (std::int64_t row = 0, count = layout.size(); row < count; ++row) {
    const std::optional<T> high = upper.whole_for<T>(row);
    const std::optional<T> low = lower.whole_for<T>(row);
    // It takes both sides to make every integer a hit.
    above.as<T>()[row] = high && low ? *high : std::numeric_limits<T>::min();
    below.as<T>()[row] = high && low ? *low : std::numeric_limits<T>::max();
  }
  return {io::Array{above, layout}, io::Array{below, layout}};
}

std::optional<io::Array> file_of(const std::string& flag, const Arguments& arguments,
                                 const io::Signals& input, const io::ReadOptions& read_options) {
  if (!arguments.has(flag)) return std::nullopt;
  return io::read_row_values(flag, arguments.text(flag), input, read_options);
}

}  // namespace

RowThresholds<io::Array> read_thresholds(const Arguments& arguments, const io::Signals& input,
                                         const io::ReadOptions& read_options,
                                         DetectOptions& options) {
  const DType dtype = input.array.layout.dtype();
  if (dtype == DType::float32 || dtype == DType::float64) {
    return {file_of("--above-file", arguments, input, read_options),
            file_of("--below-file", arguments, input, read_options)};
  }
  const Bound upper(true, arguments, input, read_options);
  const Bound lower(false, arguments, input, read_options);
  if (!upper.is_table() && !lower.is_table()) {
    options.above = upper.whole_single();
    options.below = lower.whole_single();
    return {upper.file(), lower.file()};
  }
  options.above = options.below = {};
  return dtype == DType::uint64 ? whole_by_row<std::uint64_t>(upper, lower, io::row_shape(input))
                                : whole_by_row<std::int64_t>(upper, lower, io::row_shape(input));
}

}  // namespace clsift::options
