#include "pieces/large_integers.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "runtime/arrays/workers.hpp"
#include "runtime/numbers.hpp"

namespace clsift::core {
namespace {

constexpr std::uint64_t kMostExact = CLSIFT_MAX_EXACT_INTEGER;
constexpr std::int64_t kElementsInATask = 1 << 16;

// An index into an array, which goes through it in the direction in which memory runs.
class Place {
 public:
  Place(const clsift_layout& layout, std::int64_t number) : layout_(layout) {
    const auto order = std::span(innermost_first_).first(layout.ndim);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int d) {
      return std::pair(layout.shape[d] == 1, std::abs(layout.strides[d]));
    });
    advance(number);
  }

  void advance(std::int64_t elements) {
    for (int i = 0; i < layout_.ndim && elements > 0; ++i) {
      const int d = innermost_first_[i];
      const std::int64_t sum = index_[d] + elements;
      offset_ += (sum % layout_.shape[d] - index_[d]) * layout_.strides[d];
      index_[d] = sum % layout_.shape[d];
      elements = sum / layout_.shape[d];
    }
  }

  [[nodiscard]] std::int64_t offset() const { return offset_; }
  [[nodiscard]] std::int64_t step() const { return layout_.strides[innermost_first_[0]]; }

  // How many elements from here on lie that step apart.
  [[nodiscard]] std::int64_t left_in_line() const {
    std::int64_t length = 1, passed = 0;
    for (const int d : std::span(innermost_first_).first(layout_.ndim)) {
      if (layout_.strides[d] != length * step()) break;
      passed += index_[d] * length;
      length *= layout_.shape[d];
    }
    return length - passed;
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (int d = 0; d < layout_.ndim; ++d) text += concat(d > 0 ? ", " : "", index_[d]);
    return concat("[", text, "]");
  }

 private:
  const clsift_layout& layout_;
  std::array<int, CLSIFT_MAX_DIMENSIONS> innermost_first_{};
  std::array<std::int64_t, CLSIFT_MAX_DIMENSIONS> index_{};
  std::int64_t offset_ = 0;
};

// The number of the first such element from `begin` on, or `end`.
std::int64_t first_large(const HostArray& array, std::int64_t begin, std::int64_t end) {
  // Adding this wraps the exact negative integers round to just below the others.
  const std::uint64_t shift = array.rows.dtype == DType::int64 ? kMostExact : 0;
  for (Place place(*array.given, begin); begin < end;) {
    const auto* line = reinterpret_cast<const std::uint64_t*>(array.data) + place.offset();
    const std::int64_t step = place.step(), length = std::min(place.left_in_line(), end - begin);
    for (std::int64_t i = 0; i < length; ++i) {
      if (line[i * step] + shift > kMostExact + shift) return begin + i;
    }
    begin += length;
    place.advance(length);
  }
  return end;
}

}  // namespace

void refuse_large_integers(const Runtime& runtime, const HostArray& array, const char* result) {
  const DType dtype = array.rows.dtype;
  if (dtype != DType::int64 && dtype != DType::uint64) return;
  const std::int64_t size = array.rows.size();
  std::vector<std::int64_t> found(ceil_div(size, kElementsInATask), size);
  runtime.workers().run(std::ssize(found), [&](std::int64_t task) {
    const std::int64_t end = std::min((task + 1) * kElementsInATask, size);
    const std::int64_t number = first_large(array, task * kElementsInATask, end);
    if (number < end) found[task] = number;
  });
  const auto first = std::ranges::find_if(found, [&](auto number) { return number < size; });
  if (first == found.end()) return;
  const Place place(*array.given, *first);
  const std::int64_t value = reinterpret_cast<const std::int64_t*>(array.data)[place.offset()];
  reject({array.role.name, Reason::large_integer}, place.text(), " is ",
         dtype == DType::int64 ? concat(value) : concat(static_cast<std::uint64_t>(value)),
         ", an integer past 2^53. The work is done in float64, which would lose the differences "
         "that are needed for ",
         result,
         "; subtract an offset first, such as the least value, or convert to float64 if "
         "the last digits do not matter");
}

}  // namespace clsift::core
