// The list of hits or events that detect and outliers write.
#pragma once

#include <clsift/array.hpp>
#include <clsift/context.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/destination.hpp"
#include "io/input.hpp"

namespace clsift::program {

class HitList {
 public:
  // With `score_type`, each hit has a score too.
  HitList(const io::Signals& signals, bool has_events, std::optional<DType> score_type = {});

  // Calls `search`, which writes to `entries` and `scores`. The list starts with room for as many
  // hits as are usual; if there are more, it grows to their number, and `search` is called again.
  Report fill(const std::function<Report()>& search);

  [[nodiscard]] View entries() const;
  [[nodiscard]] std::optional<View> scores() const;
  [[nodiscard]] std::int64_t row(std::int64_t hit) const;
  // That of an event is its peak's.
  [[nodiscard]] std::int64_t position(std::int64_t hit) const;

  // Text also gets the cells of `more_cells`, under `more_names`; then the time and the name of
  // the column, where there are any. Hits get that name only with times.
  void write(io::Destination& destination, const std::vector<std::string>& more_names = {},
             const std::function<void(io::TableWriter&, std::int64_t hit)>& more_cells = {}) const;

 private:
  void make_room(std::int64_t capacity);

  const io::Signals& signals_;
  std::int64_t width_;
  std::optional<DType> score_type_;
  std::int64_t capacity_ = 0;
  std::int64_t count_ = 0;
  io::Memory entries_;
  io::Memory scores_;
};

}  // namespace clsift::program
