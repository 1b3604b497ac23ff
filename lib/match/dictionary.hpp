// Gives the distinct values of some rows the dense numbers 0, 1, 2 and so on.
#pragma once

#include <cstdint>
#include <vector>

namespace clsift::core::match {

class Dictionary {
 public:
  struct Entry {
    std::uint32_t value;
    std::uint32_t number;
  };

  // The number of `value`, which gets the next one if it is new.
  std::uint32_t number_of(std::uint32_t value) {
    Entry& entry = slot_of(value);
    return entry.number != kEmpty ? entry.number : add(entry, value);
  }

  [[nodiscard]] std::int64_t size() const { return size_; }
  // Ordered by value, for a kernel's binary search.
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;
  static constexpr int kFirstBits = 10;

  // Open addressing: this runs for each value of each row, where std::unordered_map is far slower.
  Entry& slot_of(std::uint32_t value) {
    std::size_t slot = (value * std::uint64_t{0x9E3779B97F4A7C15}) >> (64 - bits_);
    while (slots_[slot].value != value && slots_[slot].number != kEmpty) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  }

  std::uint32_t add(Entry& slot, std::uint32_t value);

  int bits_ = kFirstBits;
  std::uint32_t size_ = 0;
  std::vector<Entry> slots_ = std::vector<Entry>(std::size_t{1} << kFirstBits, {0, kEmpty});
};

}  // namespace clsift::core::match
