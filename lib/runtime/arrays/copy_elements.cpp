// Copies between host arrays of any strides.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/arrays/workers.hpp"
#include "runtime/numbers.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kBytesInATask = std::int64_t{512} << 10;

struct Dimension {
  std::int64_t size;
  std::int64_t source_stride;  // In bytes.
  std::int64_t target_stride;
};

// Innermost first, and merged where both arrays allow it.
std::vector<Dimension> shared_dimensions(const Rows& source, const Rows& target) {
  const std::int64_t from = bytes_of(source.dtype), to = bytes_of(target.dtype);
  std::vector<Dimension> all{{source.length, source.step * from, target.step * to}};
  for (int d = 0; d < source.batch_dims; ++d) {
    all.push_back({source.shape[d], source.strides[d] * from, target.strides[d] * to});
  }
  std::sort(all.begin(), all.end(), [](const Dimension& a, const Dimension& b) {
    return std::abs(a.target_stride) < std::abs(b.target_stride);
  });
  std::vector<Dimension> merged;
  for (const Dimension& next : all) {
    if (next.size == 1) continue;
    if (!merged.empty() && next.source_stride == merged.back().size * merged.back().source_stride &&
        next.target_stride == merged.back().size * merged.back().target_stride) {
      merged.back().size *= next.size;
    } else {
      merged.push_back(next);
    }
  }
  if (merged.empty()) merged.push_back({1, from, to});
  return merged;
}

template <class From, class To>
void copy_one(const std::byte* source, std::byte* target) {
  From value;
  std::memcpy(&value, source, sizeof value);
  const auto converted = static_cast<To>(value);
  std::memcpy(target, &converted, sizeof converted);
}

template <class From, class To>
void copy_adjacent(const std::byte* __restrict source, std::byte* __restrict target,
                   std::int64_t count) {
  if constexpr (std::is_same_v<From, To>) {
    std::memcpy(target, source, count * sizeof(To));
  } else {
    // GCC's -O2 makes vectors only of a loop whose length it knows.
    constexpr std::int64_t kBlock = 32;
    std::int64_t done = 0;
    for (; done + kBlock <= count; done += kBlock) {
      for (std::int64_t i = 0; i < kBlock; ++i)
        copy_one<From, To>(source + (done + i) * sizeof(From), target + (done + i) * sizeof(To));
    }
    for (; done < count; ++done)
      copy_one<From, To>(source + done * sizeof(From), target + done * sizeof(To));
  }
}

template <class From, class To = From>
void copy_range(const std::byte* source, std::byte* target,
                const std::vector<Dimension>& dimensions, std::int64_t begin, std::int64_t end) {
  const Dimension inner = dimensions.front();
  while (begin < end) {
    const std::byte* from = source;
    std::byte* to = target;
    std::int64_t rest = begin;
    for (const Dimension& dimension : dimensions) {
      from += rest % dimension.size * dimension.source_stride;
      to += rest % dimension.size * dimension.target_stride;
      rest /= dimension.size;
    }
    const std::int64_t run = std::min(end - begin, inner.size - begin % inner.size);
    if (inner.source_stride == sizeof(From) && inner.target_stride == sizeof(To)) {
      copy_adjacent<From, To>(from, to, run);
    } else {
      for (std::int64_t i = 0; i < run; ++i)
        copy_one<From, To>(from + i * inner.source_stride, to + i * inner.target_stride);
    }
    begin += run;
  }
}

template <class Integer, class Working>
auto converter(bool to_working) {
  return to_working ? copy_range<Integer, Working> : copy_range<Working, Integer>;
}

auto range_converter(DType integer, bool to_working) {
  switch (integer) {
    case DType::int8: return converter<std::int8_t, float>(to_working);
    case DType::int16: return converter<std::int16_t, float>(to_working);
    case DType::int32: return converter<std::int32_t, double>(to_working);
    case DType::int64: return converter<std::int64_t, double>(to_working);
    case DType::uint8: return converter<std::uint8_t, float>(to_working);
    case DType::uint16: return converter<std::uint16_t, float>(to_working);
    case DType::uint32: return converter<std::uint32_t, double>(to_working);
    default: return converter<std::uint64_t, double>(to_working);
  }
}

auto range_copier(DType source, DType target) {
  if (source != target && target == working_type(source)) return range_converter(source, true);
  if (source != target && source == working_type(target)) return range_converter(target, false);
  switch (size_of(source)) {
    case 1: return copy_range<std::uint8_t>;
    case 2: return copy_range<std::uint16_t>;
    case 4: return copy_range<std::uint32_t>;
    default: return copy_range<std::uint64_t>;
  }
}

}  // namespace

void copy_elements(const HostRows& source, const HostRows& target, Workers* workers) {
  const std::vector<Dimension> dimensions = shared_dimensions(source.rows, target.rows);
  const std::int64_t size = source.rows.size();
  const auto copy = range_copier(source.rows.dtype, target.rows.dtype);
  if (workers == nullptr) return copy(source.data, target.data, dimensions, 0, size);
  const std::int64_t share = kBytesInATask / bytes_of(target.rows.dtype);
  workers->run(ceil_div(size, share), [&](std::int64_t number) {
    copy(source.data, target.data, dimensions, number * share,
         std::min((number + 1) * share, size));
  });
}

}  // namespace clsift::core
