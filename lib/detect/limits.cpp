#include "detect/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace clsift::core::detect {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Thresholds are read in blocks of this many rows, so that their copy stays small.
constexpr std::int64_t kCheckedRows = 1 << 16;

template <class T>
Number load(const std::byte* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  using Whole = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  return std::conditional_t<std::is_floating_point_v<T>, double, Whole>{value};
}

// A threshold, moved into the range of the input's type.
template <class T>
struct Bound {
  T value;
  int outside = 0;  // -1 if it was below that range, 1 if above.
};

template <class T, class Given>
Bound<T> bound_of(Given given, bool rounds_up) {
  using Range = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T> && std::is_integral_v<Given>) {
    if (std::cmp_less(given, Range::min())) return {Range::min(), -1};
    if (std::cmp_greater(given, Range::max())) return {Range::max(), 1};
  } else if constexpr (std::is_integral_v<T>) {
    // A double holds the lowest integer exactly, and the one past the highest.
    given = rounds_up ? std::ceil(given) : std::floor(given);
    if (given < static_cast<double>(Range::min())) return {Range::min(), -1};
    if (given >= std::ldexp(1.0, Range::digits)) return {Range::max(), 1};
  }
  return {static_cast<T>(given)};
}

template <class T>
void store_limits(Number above, Number below, std::byte* place) {
  const auto upper = std::visit([](auto given) { return bound_of<T>(given, false); }, above);
  const auto lower = std::visit([](auto given) { return bound_of<T>(given, true); }, below);
  std::array limits{upper.value, lower.value};
  if (upper.outside < 0 || lower.outside > 0) {
    limits = {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
  }
  std::memcpy(place, limits.data(), sizeof limits);
}

struct TypeInfo {
  Loader load;
  void (*store_limits)(Number above, Number below, std::byte*);
  const char* mask;  // The rest as OpenCL C spells them.
  const char* lowest;
  const char* highest;
};

template <class T>
constexpr TypeInfo describe(const char* mask, const char* lowest, const char* highest) {
  return {load<T>, store_limits<T>, mask, lowest, highest};
}

const TypeInfo& info_of(DType dtype) {
  static constexpr std::array kTypes{describe<float>("int", "(-INFINITY)", "INFINITY"),
                                     describe<double>("long", "(-INFINITY)", "INFINITY"),
                                     describe<std::int8_t>("char", "CHAR_MIN", "CHAR_MAX"),
                                     describe<std::int16_t>("short", "SHRT_MIN", "SHRT_MAX"),
                                     describe<std::int32_t>("int", "INT_MIN", "INT_MAX"),
                                     describe<std::int64_t>("long", "LONG_MIN", "LONG_MAX"),
                                     describe<std::uint8_t>("char", "0", "UCHAR_MAX"),
                                     describe<std::uint16_t>("short", "0", "USHRT_MAX"),
                                     describe<std::uint32_t>("int", "0", "UINT_MAX"),
                                     describe<std::uint64_t>("long", "0", "ULONG_MAX")};
  return kTypes.at(static_cast<std::size_t>(dtype) - 1);
}

// A copy of one value a row, in the order of the rows' numbers.
class Column {
 public:
  explicit Column(const HostRows& source)
      : load_(loader_of(source.rows.dtype)),
        value_bytes_(bytes_of(source.rows.dtype)),
        bytes_(source.rows.bytes()) {
    copy_elements(source, {bytes_.data(), source.rows.row_by_row()});
  }

  Number operator[](std::int64_t row) const { return load_(&bytes_[row * value_bytes_]); }

 private:
  Loader load_;
  std::int64_t value_bytes_;
  std::vector<std::byte> bytes_;
};

std::optional<Column> column_of(const std::optional<HostArray>& side, const RowBlock& block) {
  if (!side) return std::nullopt;
  return Column(side->block(block));
}

}  // namespace

shared::SharedLimits make_limits(DType input, const Thresholds& thresholds) {
  shared::SharedLimits limits{};
  info_of(input).store_limits(thresholds.above.value_or(kInfinity),
                              thresholds.below.value_or(-kInfinity),
                              reinterpret_cast<std::byte*>(limits.room));
  return limits;
}

Defines value_defines(DType input, std::int64_t lanes, bool two_sided, bool is_flat) {
  const TypeInfo& info = info_of(input);
  return Defines()
      .set("INPUT", kernel_type(input))
      .set("IS_FLOAT", is_float(input))
      .set("MASK", info.mask)
      .set("LOWEST", concat("((Input)", info.lowest, ")"))
      .set("HIGHEST", concat("((Input)", info.highest, ")"))
      .set("LANES", lanes)
      .narrow("TWO_SIDED", two_sided, true)
      .fold("FLAT", is_flat ? 1 : 0);
}

Loader loader_of(DType dtype) { return info_of(dtype).load; }

Number number_at(const HostRows& array, std::int64_t row, std::int64_t position) {
  return loader_of(array.rows.dtype)(array.at(row, position));
}

void check_thresholds(const HostArrays& arrays) {
  for (const std::optional<HostArray>& side : {arrays[kAbove], arrays[kBelow]}) {
    if (!side || !is_float(side->rows.dtype)) continue;
    for (RowBlock block; block.end_row() < side->rows.count();) {
      block = block_at(side->rows, block.end_row(), kCheckedRows);
      const Column column(side->block(block));
      for (std::int64_t row = 0; row < block.count; ++row) {
        if (!std::isnan(std::get<double>(column[row]))) continue;
        reject(side->role.name, " is NaN for row ", block.first_row + row,
               "; a threshold must be a number or an infinity");
      }
    }
  }
}

HostArray limits_of(const Job& job, const HostArrays& arrays, const RowBlock& block) {
  const std::optional<Column> upper = column_of(arrays[kAbove], block);
  const std::optional<Column> lower = column_of(arrays[kBelow], block);
  const HostArray limits =
      new_array(Rows::dense(job.input().dtype, block.count, 2), Job::kRoles[kAbove]);
  const std::int64_t row_bytes = 2 * bytes_of(job.input().dtype);
  const auto store = info_of(job.input().dtype).store_limits;
  for (std::int64_t row = 0; row < block.count; ++row) {
    store(upper ? (*upper)[row] : job.shared.above.value_or(kInfinity),
          lower ? (*lower)[row] : job.shared.below.value_or(-kInfinity),
          limits.data + row * row_bytes);
  }
  return limits;
}

}  // namespace clsift::core::detect
