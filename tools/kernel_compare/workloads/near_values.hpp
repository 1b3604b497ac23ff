// Elements of the first output that must be within the contract's accuracy of the reference.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "kernel_compare/workload.hpp"
#include "reference/statistic.hpp"

namespace clsift::compare {

struct Place {
  std::int64_t row{};
  std::int64_t position{};
  std::int64_t offset{};  // In the output.
  std::size_t plane{};
};

class NearValues {
 public:
  std::vector<Place> places;

  // Repeats the places, which are those of the first quantile, in the planes of the others.
  void add_planes(std::size_t planes, const Layout& output);
  // Runs `expected_at` for each place, on many threads.
  void compute(const std::function<reference::Expected(const Place&)>& expected_at);
  [[nodiscard]] Check check(DType dtype, const Fetch& fetch) const;

 private:
  std::vector<reference::Expected> values_;
};

}  // namespace clsift::compare
