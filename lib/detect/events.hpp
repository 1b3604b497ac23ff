// Joins hits into events, as they come from a job's pieces.
#pragma once

#include <array>
#include <cstdint>
#include <map>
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

  // Each row's hits must come in order. These two append the events that end.
  void add(Hit hit, Strength strength, std::vector<Entry>& ended);
  void end_rows(std::int64_t first_row, std::int64_t end_row, std::vector<Entry>& ended);

 private:
  struct Event {
    Entry entry;
    Strength peak;
  };

  std::int64_t merge_gap_;
  std::map<std::int64_t, Event> open_;  // By row.
};

}  // namespace clsift::core::detect
