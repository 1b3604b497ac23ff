#include "match/dictionary.hpp"

#include <algorithm>
#include <utility>

namespace clsift::core::match {

std::uint32_t Dictionary::add(Entry& slot, std::uint32_t value) {
  slot = {value, size_};
  // A table that is mostly empty keeps probes short, and their branches predictable.
  if (size_ > slots_.size() / 4) {
    const auto old = std::exchange(slots_, std::vector<Entry>(2 * slots_.size(), {0, kEmpty}));
    ++bits_;
    for (const Entry& entry : old) {
      if (entry.number != kEmpty) slot_of(entry.value) = entry;
    }
  }
  return size_++;
}

std::vector<Dictionary::Entry> Dictionary::entries() const {
  std::vector<Entry> entries = slots_;
  std::erase_if(entries, [](const Entry& entry) { return entry.number == kEmpty; });
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return a.value < b.value; });
  return entries;
}

}  // namespace clsift::core::match
