// Joins hits into events, as they come from a job's pieces.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace clsift::core::detect {

// Its row and its position.
using Hit = std::array<std::int64_t, 2>;
// A hit in its first half; or an event's row, first hit, last hit and peak.
using Entry = std::array<std::int64_t, 4>;
// How far a hit stands out, exactly: a double, and what rounding took from it.
using Strength = std::pair<double, double>;

class EventJoiner {
 public:
  explicit EventJoiner(std::int64_t merge_gap) : merge_gap_(merge_gap) {}

  // These two append the events that end. The hits are in order, and each row's follow those that
  // it has had. If `ended_from` names a row, no more will come for those from there up to, but not
  // including, the last hit's row.
  void add(std::span<const Hit> hits, std::span<const Strength> strengths,
           std::optional<std::int64_t> ended_from, std::vector<Entry>& ended);
  void end_rows(std::int64_t first_row, std::int64_t end_row, std::vector<Entry>& ended);

 private:
  struct Event {
    Entry entry;
    Strength peak;
  };

  static Event alone(Hit hit, Strength strength);
  void extend(Event& event, Hit hit, Strength strength, std::vector<Entry>& ended) const;

  std::int64_t merge_gap_;
  std::map<std::int64_t, Event> open_;  // By row; only of those that may get more hits.
};

}  // namespace clsift::core::detect
