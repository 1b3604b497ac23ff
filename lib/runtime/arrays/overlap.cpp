#include "runtime/arrays/overlap.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace clsift::core {
namespace {

struct Dimension {
  std::int64_t stride;  // In bytes, and not negative.
  std::int64_t size;

  auto operator<=>(const Dimension&) const = default;
};

// The dimensions of more than one element, innermost first.
std::vector<Dimension> dimensions_of(const Rows& rows) {
  std::vector<Dimension> dimensions;
  for (int axis = 0; axis <= rows.batch_dims; ++axis) {
    if (rows.extent(axis) > 1)
      dimensions.push_back({std::abs(rows.stride(axis)) * bytes_of(rows.dtype), rows.extent(axis)});
  }
  std::sort(dimensions.begin(), dimensions.end());
  return dimensions;
}

// The width of the band that an array covers, with addresses taken modulo `period`.
std::int64_t band_width(const Rows& rows, std::int64_t period) {
  std::int64_t width = bytes_of(rows.dtype);
  for (const auto& [stride, size] : dimensions_of(rows)) width += (size - 1) * (stride % period);
  return width;
}

bool may_overlap(const Region& a, const Region& b) {
  if (a.space != b.space) return false;
  const Span span_a = a.rows->span();
  const Span span_b = b.rows->span();
  const std::int64_t distance = (b.start + span_b.begin) - (a.start + span_a.begin);
  if (distance >= span_a.bytes() || -distance >= span_b.bytes()) return false;
  for (const Region* region : {&a, &b}) {
    for (const auto& [period, size] : dimensions_of(*region->rows)) {
      if (period == 0) continue;
      const std::int64_t shift = (distance % period + period) % period;
      if (shift >= band_width(*a.rows, period) && shift + band_width(*b.rows, period) <= period) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool is_contiguous(const Rows& rows) {
  std::int64_t covered = bytes_of(rows.dtype);
  for (const auto& [stride, size] : dimensions_of(rows)) {
    if (stride > covered) return false;
    covered += (size - 1) * stride;
  }
  return true;
}

Region host_region(const Role& role, const Rows& rows, const void* data) {
  if (rows.size() == 0) return {};
  const auto address = reinterpret_cast<std::intptr_t>(data);
  if (address == 0) reject(role.name, "'s data is null");
  if (address % bytes_of(rows.dtype) != 0)
    reject(role.name, "'s data is not aligned to its elements of ", bytes_of(rows.dtype), " bytes");
  return {role, &rows, nullptr, address};
}

void check_distinct_elements(const char* name, const Rows& rows) {
  if (rows.size() == 0) return;
  std::int64_t covered = bytes_of(rows.dtype);
  for (const auto& [stride, size] : dimensions_of(rows)) {
    if (stride < covered) {
      reject(name, " has a stride of ", stride / bytes_of(rows.dtype),
             ", which makes it overlap itself; each stride of an output must step past the "
             "dimensions with smaller ones");
    }
    covered += (size - 1) * stride;
  }
}

void check_no_overlap(std::span<const Region> regions) {
  for (const Region& output : regions) {
    if (output.rows == nullptr || !output.role.is_written) continue;
    for (const Region& other : regions) {
      if (&other == &output || other.rows == nullptr || !may_overlap(output, other)) continue;
      const bool is_same = output.start == other.start && *output.rows == *other.rows;
      if (is_same && &other - regions.data() == output.role.in_place_of) continue;
      reject(output.role.name, " overlaps ", other.role.name, "; give it memory of its own");
    }
  }
}

}  // namespace clsift::core
