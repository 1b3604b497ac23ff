#include "detect/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace clsift::core {
namespace {

constexpr long double kInfinity = std::numeric_limits<long double>::infinity();
// Thresholds are read in blocks of this many rows, so that their copy stays small.
constexpr std::int64_t kCheckedRows = 1 << 16;

template <class T>
long double load(const std::byte* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return static_cast<long double>(value);
}

template <class T>
void store_limits(long double above, long double below, std::byte* place) {
  std::array<T, 2> limits{};
  if constexpr (std::is_floating_point_v<T>) {
    limits = {static_cast<T>(above), static_cast<T>(below)};
  } else {
    constexpr T kLowest = std::numeric_limits<T>::min();
    constexpr T kHighest = std::numeric_limits<T>::max();
    if (above < kLowest || below > kHighest) {
      limits = {kLowest, kHighest};
    } else {
      limits = {above > kHighest ? kHighest : static_cast<T>(std::floor(above)),
                below < kLowest ? kLowest : static_cast<T>(std::ceil(below))};
    }
  }
  std::memcpy(place, limits.data(), sizeof limits);
}

struct TypeInfo {
  long double (*load)(const std::byte*);
  void (*store_limits)(long double above, long double below, std::byte*);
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
      : load_(info_of(source.rows.dtype).load),
        value_bytes_(bytes_of(source.rows.dtype)),
        bytes_(source.rows.bytes()) {
    copy_elements(source, {bytes_.data(), numbered_in_order(source.rows)});
  }

  long double operator[](std::int64_t row) const { return load_(&bytes_[row * value_bytes_]); }

 private:
  long double (*load_)(const std::byte*);
  std::int64_t value_bytes_;
  std::vector<std::byte> bytes_;
};

void check_side(const char* name, const std::optional<HostRows>& side) {
  if (!side || !is_float(side->rows.dtype)) return;
  for_each_block(side->rows, kCheckedRows, [&](const RowBlock& block) {
    const HostRows part = side->block(block);
    const Column column(part);
    const std::int64_t count = part.rows.count();
    for (std::int64_t row = 0; row < count; ++row) {
      if (std::isnan(column[row])) {
        reject(name, " is NaN for row ", block.first_row + row,
               "; a threshold must be a number or an infinity");
      }
    }
  });
}

}  // namespace

SharedLimits make_limits(DType input, const Thresholds& thresholds) {
  SharedLimits limits;
  info_of(input).store_limits(thresholds.above.value_or(kInfinity),
                              thresholds.below.value_or(-kInfinity), limits.bytes.data());
  return limits;
}

bool is_two_sided(const DetectJob& job) {
  if (job.shared.below || job.below) return true;
  // It takes both limits to say that every integer is a hit.
  return !is_float(job.input.dtype) && (job.above || job.shared.above < 0);
}

Defines value_defines(DType input, std::int64_t lanes, bool two_sided, bool is_flat) {
  const TypeInfo& info = info_of(input);
  return Defines()
      .set("VALUE", kernel_type(input))
      .set("IS_FLOAT", is_float(input))
      .set("MASK", info.mask)
      .set("LOWEST", concat("((Value)", info.lowest, ")"))
      .set("HIGHEST", concat("((Value)", info.highest, ")"))
      .set("LANES", lanes)
      .set("TWO_SIDED", two_sided)
      .set("FLAT", is_flat);
}

HostThresholds HostThresholds::block(const RowBlock& block) const {
  HostThresholds part;
  if (above) part.above = above->block(block);
  if (below) part.below = below->block(block);
  return part;
}

void HostThresholds::check() const {
  check_side("above", above);
  check_side("below", below);
}

std::vector<std::byte> HostThresholds::limits(DType input, Thresholds shared) const {
  const std::optional<Column> upper(above);
  const std::optional<Column> lower(below);
  const std::int64_t count = (above ? above : below)->rows.count();
  const std::int64_t row_bytes = 2 * bytes_of(input);
  const auto store = info_of(input).store_limits;
  std::vector<std::byte> bytes(count * row_bytes);
  for (std::int64_t row = 0; row < count; ++row) {
    store(upper ? (*upper)[row] : shared.above.value_or(kInfinity),
          lower ? (*lower)[row] : shared.below.value_or(-kInfinity), &bytes[row * row_bytes]);
  }
  return bytes;
}

}  // namespace clsift::core
