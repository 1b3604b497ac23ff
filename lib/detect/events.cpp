#include "detect/events.hpp"

namespace clsift::core::detect {

void EventJoiner::add(Hit hit, Strength strength, std::vector<Entry>& ended) {
  const auto [row, position] = hit;
  const Event alone{{row, position, position, position}, strength};
  const auto [open, is_first] = open_.try_emplace(row, alone);
  if (is_first) return;
  Event& event = open->second;
  auto& [its_row, first, last, peak] = event.entry;
  if (position - last - 1 > merge_gap_) return ended.push_back(std::exchange(event, alone).entry);
  last = position;
  if (strength <= event.peak) return;
  peak = position;
  event.peak = strength;
}

void EventJoiner::end_rows(std::int64_t first_row, std::int64_t end_row,
                           std::vector<Entry>& ended) {
  const auto end = open_.lower_bound(end_row);
  for (auto open = open_.lower_bound(first_row); open != end; open = open_.erase(open))
    ended.push_back(open->second.entry);
}

}  // namespace clsift::core::detect
