// The list of hits that detect and outliers write.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "io/destination.hpp"
#include "io/input.hpp"

namespace clsift::program {

class HitList {
 public:
  // Has room for every sample, so that one call finds all hits. Only those found take memory.
  explicit HitList(const io::Signals& signals);

  [[nodiscard]] View view() const;
  [[nodiscard]] std::int64_t capacity() const { return capacity_; }
  [[nodiscard]] std::int64_t row(std::int64_t hit) const;
  [[nodiscard]] std::int64_t position(std::int64_t hit) const;

  // Writes the first `count` hits. Text also gets the cells of `more_cells`, under `more_names`.
  void write(io::Destination& destination, std::uint64_t count,
             const std::vector<std::string>& more_names = {},
             const std::function<void(io::TableWriter&, std::int64_t hit)>& more_cells = {}) const;

 private:
  std::int64_t capacity_;
  bool input_has_header_;
  io::Memory pairs_;
};

}  // namespace clsift::program
