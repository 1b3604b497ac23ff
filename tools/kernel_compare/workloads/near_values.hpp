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
};

class NearValues {
 public:
  std::vector<Place> places;

  // Runs `expected_at` for each place, on many threads.
  void compute(const std::function<reference::Expected(const Place&)>& expected_at);
  [[nodiscard]] Check check(DType dtype, const Fetch& fetch) const;

 private:
  std::vector<reference::Expected> values_;
};

}  // namespace clsift::compare
