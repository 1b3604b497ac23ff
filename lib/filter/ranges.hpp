// The caller's ranges, which take the place of a window, and their way to the device.
#pragma once

#include <algorithm>

#include "pieces/piece.hpp"

namespace clsift::core::filter {

// Checks that an array is int64 [count][2], and gives it as rows of 2.
Rows range_rows(const clsift_layout& layout);

// It doesn't own the caller's memory. The device gets *entries*: the ranges themselves or, if any
// sample is left out, the table of cl_kernels/filter/left_out.h.
class Ranges {
 public:
  // Refuses any that fall, are too long, or leave a row of so many samples.
  Ranges(const clsift_array& given, std::int64_t samples);

  [[nodiscard]] const Rows& rows() const { return entries_.rows; }
  [[nodiscard]] bool leave_samples_out() const { return entries_.owner != nullptr; }
  // The most samples in one of them, but at least 1.
  [[nodiscard]] std::int64_t longest() const { return sizes_.longest; }
  // The fewest, or 0 if a sample is left out.
  [[nodiscard]] std::int64_t shortest() const { return leave_samples_out() ? 0 : sizes_.shortest; }
  // From the last output whose window starts a row to the first whose window ends it. The windows
  // of the others would reach further, if the row did.
  [[nodiscard]] Segment outputs_inside() const { return sizes_.inside; }
  // Those that a piece needs for some outputs: with `own`, also the samples that they belong to.
  [[nodiscard]] Segment samples_for(Segment outputs, bool own) const;
  [[nodiscard]] Segment entries_for(Segment outputs) const;
  // What the entries call a sample.
  [[nodiscard]] std::int64_t number_of(std::int64_t sample) const;

  // Makes the entries array `id` of a call. Refuses one that would write over the ranges.
  void add_to(HostArrays& arrays, int id) const;
  // For a plan: a launcher that gives `launcher` all entries, row by row, as its array `id`.
  [[nodiscard]] std::unique_ptr<Launcher> bound_to(const Runtime& runtime,
                                                   std::unique_ptr<Launcher> launcher,
                                                   int id) const;

 private:
  struct Sizes {
    std::int64_t longest = 1;
    Segment inside{};
    std::int64_t shortest = CLSIFT_MAX_WINDOW;

    void add(std::int64_t output, Segment range, std::int64_t samples) {
      longest = std::max(longest, range.length());
      shortest = std::min(shortest, range.length());
      if (range.begin == 0) inside.begin = output;
      if (range.end == samples) inside.end = std::min(inside.end, output + 1);
    }
  };

  [[nodiscard]] Segment at(std::int64_t output) const;
  // For an output whose sample is left out, the range of the last one that is not.
  [[nodiscard]] Segment at_or_before(std::int64_t output) const;
  [[nodiscard]] std::string describe(std::int64_t output) const;
  [[noreturn]] void refuse(std::int64_t output, Segment last) const;
  void number_kept_samples();

  HostArray given_;
  HostArray entries_;
  std::int64_t samples_;
  Sizes sizes_;  // Among the samples that are kept.
  // The most positions that the smallest piece covers, without and with its outputs' own samples.
  std::int64_t widest_ = 1;
  std::int64_t widest_with_own_ = 1;
};

}  // namespace clsift::core::filter
