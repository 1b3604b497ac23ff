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
  const std::int64_t element = bytes_of(source.dtype);
  std::vector<Dimension> all{{source.length, source.step * element, target.step * element}};
  for (int d = 0; d < source.batch_dims; ++d) {
    all.push_back({source.shape[d], source.strides[d] * element, target.strides[d] * element});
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
  if (merged.empty()) merged.push_back({1, element, element});
  return merged;
}

template <std::int64_t kElement>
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
    if (inner.source_stride == kElement && inner.target_stride == kElement) {
      std::memcpy(to, from, run * kElement);
    } else {
      for (std::int64_t i = 0; i < run; ++i) {
        std::memcpy(to + i * inner.target_stride, from + i * inner.source_stride, kElement);
      }
    }
    begin += run;
  }
}

auto range_copier(DType dtype) {
  switch (size_of(dtype)) {
    case 1: return copy_range<1>;
    case 2: return copy_range<2>;
    case 4: return copy_range<4>;
    default: return copy_range<8>;
  }
}

}  // namespace

void copy_elements(const HostRows& source, const HostRows& target, Workers* workers) {
  const std::vector<Dimension> dimensions = shared_dimensions(source.rows, target.rows);
  const std::int64_t size = source.rows.size();
  const auto copy = range_copier(source.rows.dtype);
  if (workers == nullptr) return copy(source.data, target.data, dimensions, 0, size);
  const std::int64_t share = kBytesInATask / bytes_of(source.rows.dtype);
  workers->run(ceil_div(size, share), [&](std::int64_t number) {
    copy(source.data, target.data, dimensions, number * share,
         std::min((number + 1) * share, size));
  });
}

}  // namespace clsift::core
