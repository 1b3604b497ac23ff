#include "match/index.hpp"

#include <algorithm>
#include <vector>

#include "match/dictionary.hpp"

namespace clsift::core::match {
namespace {

using std::int64_t;
using std::uint32_t;

constexpr int64_t kWordBytes = 4;
constexpr int64_t kWidestVector = 16;
constexpr int64_t kCacheLineWords = 32;
constexpr int64_t kMaxCountedValues = 1 << 20;
// Far more than any device holds, and far from overflowing.
constexpr double kMaxIndexBytes = 0x1p56;

int64_t pitch_of(Encoding encoding, int64_t count) {
  const int64_t words = ceil_div(count, rows_per_word(encoding));
  if (words <= 2 * kCacheLineWords) return round_up(words, kWidestVector);
  // An odd number of cache lines spreads the planes over all sets of a cache.
  return round_up(words, kCacheLineWords) | kCacheLineWords;
}

int64_t planes_of(Encoding encoding, int64_t length, int64_t distinct) {
  switch (encoding) {
    case Encoding::columns: return length;
    case Encoding::row_sets: return ceil_div(distinct, values_per_plane(encoding));
    default: return distinct + 1;
  }
}

// Calls `visit(row, column, value)` for rows `begin` to `end` - 1.
template <class Visit>
void for_each_value(const HostRows& rows, int64_t begin, int64_t end, Visit visit) {
  const int64_t length = rows.rows.length;
  const int64_t step = rows.rows.step;
  for (int64_t row = begin; row < end; ++row) {
    const uint32_t* values =
        reinterpret_cast<const uint32_t*>(rows.data) + row * rows.rows.strides[0];
    for (int64_t column = 0; column < length; ++column) visit(row, column, values[column * step]);
  }
}

}  // namespace

int64_t count_distinct(const HostRows& rows) {
  constexpr int64_t kRowsAtOnce = 1024;
  const int64_t count = rows.rows.count();
  Dictionary dictionary;
  for (int64_t begin = 0; begin < count; begin += kRowsAtOnce) {
    if (dictionary.size() > kMaxCountedValues) return rows.rows.size();
    for_each_value(rows, begin, std::min(begin + kRowsAtOnce, count),
                   [&](int64_t, int64_t, uint32_t value) { dictionary.number_of(value); });
  }
  return dictionary.size();
}

int64_t index_bytes(Encoding encoding, int64_t count, int64_t length, int64_t distinct) {
  distinct = encoding == Encoding::columns ? 0 : std::min(distinct, count * length);
  const double plane_bytes = static_cast<double>(planes_of(encoding, length, distinct)) *
                             static_cast<double>(pitch_of(encoding, count) * kWordBytes);
  return static_cast<int64_t>(std::min(plane_bytes, kMaxIndexBytes)) +
         distinct * int64_t{sizeof(Dictionary::Entry)};
}

std::shared_ptr<const Index> build_index(const Runtime& runtime, Encoding encoding,
                                         const HostRows& rows, int64_t distinct) {
  const int64_t count = rows.rows.count();
  const int64_t pitch = pitch_of(encoding, count);
  std::vector<uint32_t> words(
      planes_of(encoding, rows.rows.length, std::min(distinct, rows.rows.size())) * pitch);
  Dictionary dictionary;
  if (encoding == Encoding::columns) {
    for_each_value(rows, 0, count, [&](int64_t row, int64_t column, uint32_t value) {
      words[column * pitch + row] = value;
    });
  } else if (encoding == Encoding::row_sets) {
    for_each_value(rows, 0, count, [&](int64_t row, int64_t, uint32_t value) {
      const uint32_t number = dictionary.number_of(value);
      words[number / 32 * pitch + row] |= 1U << (number % 32);
    });
  } else {
    for_each_value(rows, 0, count, [&](int64_t row, int64_t, uint32_t value) {
      words[dictionary.number_of(value) * pitch + (row >> 5)] |= 1U << (row & 31);
    });
  }

  const auto entries = dictionary.entries();
  const auto size = static_cast<uint32_t>(entries.size());
  const int64_t planes = planes_of(encoding, rows.rows.length, size);
  return std::make_shared<Index>(
      Index{DeviceBuffer(runtime, planes * pitch * kWordBytes, words.data()),
            DeviceBuffer(runtime, size * int64_t{sizeof entries[0]}, entries.data()), pitch, size,
            encoding == Encoding::value_sets ? size : 0});
}

}  // namespace clsift::core::match
