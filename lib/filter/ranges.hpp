// The caller's ranges, which take the place of a window, and their way to the device.
#pragma once

#include "pieces/piece.hpp"

namespace clsift::core::filter {

// Checks that an array is int64 [count][2], and gives it as rows of 2.
Rows range_rows(const clsift_layout& layout);

// It doesn't own their memory.
class Ranges {
 public:
  // Refuses any that fall, are too long, or leave a row of so many samples.
  Ranges(const clsift_array& given, std::int64_t samples);

  [[nodiscard]] const Rows& rows() const { return array_.rows; }
  // At least 1.
  [[nodiscard]] std::int64_t longest() const { return longest_; }
  // Those that a piece needs for some outputs: with `own`, also the samples that they belong to.
  [[nodiscard]] Stretch samples_for(Stretch outputs, bool own) const;

  // Refuses a call that would write over them.
  void check_apart_from(const HostArrays& arrays) const;
  // Gives a piece those of some outputs, as its array `id`.
  void send(Piece& piece, int id, Stretch outputs) const;
  // For a plan: a launcher that gives `launcher` a copy of them, row by row, as its array `id`.
  [[nodiscard]] std::unique_ptr<Launcher> bound_to(const Runtime& runtime,
                                                   std::unique_ptr<Launcher> launcher,
                                                   int id) const;

 private:
  [[nodiscard]] Stretch at(std::int64_t output) const;
  [[noreturn]] void refuse(std::int64_t output) const;

  HostArray array_;
  std::int64_t samples_;
  std::int64_t longest_ = 1;
  std::int64_t longest_with_own_ = 1;
};

}  // namespace clsift::core::filter
