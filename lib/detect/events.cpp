#include "detect/events.hpp"

namespace clsift::core::detect {

EventJoiner::Event EventJoiner::alone(Hit hit, Strength strength) {
  const auto [row, position] = hit;
  return {{row, position, position, position}, strength};
}

void EventJoiner::extend(Event& event, Hit hit, Strength strength,
                         std::vector<Entry>& ended) const {
  const std::int64_t position = hit[1];
  auto& [row, first, last, peak] = event.entry;
  if (position - last - 1 > merge_gap_)
    return ended.push_back(std::exchange(event, alone(hit, strength)).entry);
  last = position;
  if (strength <= event.peak) return;
  peak = position;
  event.peak = strength;
}

void EventJoiner::add(std::span<const Hit> hits, std::span<const Strength> strengths,
                      std::optional<std::int64_t> ended_from, std::vector<Entry>& ended) {
  for (std::size_t next = 0; next < hits.size();) {
    const std::int64_t row = hits[next][0];
    if (ended_from) end_rows(*ended_from, row, ended);
    const auto open = open_.extract(row);
    Event event = open ? open.mapped() : alone(hits[next], strengths[next]);
    if (!open) ++next;
    for (; next < hits.size() && hits[next][0] == row; ++next)
      extend(event, hits[next], strengths[next], ended);
    if (ended_from && next < hits.size()) {
      ended.push_back(event.entry);
    } else {
      open_.emplace(row, event);
    }
  }
}

void EventJoiner::end_rows(std::int64_t first_row, std::int64_t end_row,
                           std::vector<Entry>& ended) {
  const auto end = open_.lower_bound(end_row);
  for (auto open = open_.lower_bound(first_row); open != end; open = open_.erase(open))
    ended.push_back(open->second.entry);
}

}  // namespace clsift::core::detect
