// The outputs of filter2d and filter3d.
#pragma once

#include <clsift/filter2d.hpp>
#include <string>

#include "reference/statistic.hpp"

namespace clsift::reference {

// The cells of a window, each as its place along each side.
template <std::size_t Axes>
std::vector<std::array<std::int64_t, Axes>> cells_of(const FootprintOptions<Axes>& options);

template <std::size_t Axes>
class FootprintFilter {
 public:
  // It borrows both.
  FootprintFilter(const ConstView& input, const FootprintOptions<Axes>& options)
      : input_(input), options_(options), cells_(cells_of(options)) {}

  // Output `index`, in C order, straight from its definition.
  [[nodiscard]] Expected output(std::int64_t index) const;
  // The first wrong value in `result`, in words; empty if every one is right.
  [[nodiscard]] std::string fault_in(const ConstView& result) const;

 private:
  ConstView input_;
  const FootprintOptions<Axes>& options_;
  std::vector<std::array<std::int64_t, Axes>> cells_;
};

}  // namespace clsift::reference
