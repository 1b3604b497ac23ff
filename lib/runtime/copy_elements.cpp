// One core cannot copy as fast as a GPU's bus moves data, so large copies are shared out.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

#include "runtime/host_rows.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kBytesPerThread = std::int64_t{2} << 20;
constexpr std::int64_t kMaxThreads = 8;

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

void copy_elements(const HostRows& source, const HostRows& target) {
  const std::vector<Dimension> dimensions = shared_dimensions(source.rows, target.rows);
  const std::int64_t size = source.rows.size();
  std::int64_t shares =
      std::clamp<std::int64_t>(source.rows.bytes() / kBytesPerThread, 1, kMaxThreads);
  if (shares > 1) shares = std::clamp<std::int64_t>(std::thread::hardware_concurrency(), 1, shares);
  const auto copy_share = [&](std::int64_t share) {
    range_copier(source.rows.dtype)(source.data, target.data, dimensions, size * share / shares,
                                    size * (share + 1) / shares);
  };
  std::vector<std::jthread> threads;
  for (std::int64_t share = 1; share < shares; ++share) threads.emplace_back(copy_share, share);
  copy_share(0);
}

}  // namespace clsift::core
