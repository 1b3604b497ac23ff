// A map that forgets, so that a long life with ever new keys takes bounded memory.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>

namespace clsift::core {

// When it is full, it keeps the better half: first the values that are dear to make again, and then
// those used last.
template <class Key, class Value>
class Recent {
 public:
  using IsDear = std::function<bool(const Value&)>;

  explicit Recent(
      std::size_t capacity, IsDear is_dear = [](const Value&) { return false; })
      : capacity_(capacity), is_dear_(std::move(is_dear)) {}

  template <class Make>
  Value find_or_make(const Key& key, const Make& make) {
    auto found = entries_.find(key);
    if (found == entries_.end()) {
      if (entries_.size() >= capacity_) forget_half();
      found = entries_.emplace(key, Entry{make()}).first;
    }
    found->second.last_use = ++uses_;
    return found->second.value;
  }

 private:
  struct Entry {
    Value value;
    std::uint64_t last_use = 0;
  };
  using Entries = std::map<Key, Entry>;

  void forget_half() {
    // Each is asked once, since another thread may change the answer.
    using Merit = std::pair<bool, std::uint64_t>;
    std::multimap<Merit, typename Entries::iterator> worst_first;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry)
      worst_first.emplace(Merit{is_dear_(entry->second.value), entry->second.last_use}, entry);
    for (auto worst = worst_first.begin(); entries_.size() > capacity_ / 2; ++worst)
      entries_.erase(worst->second);
  }

  std::size_t capacity_;
  IsDear is_dear_;
  Entries entries_;
  std::uint64_t uses_ = 0;
};

}  // namespace clsift::core
