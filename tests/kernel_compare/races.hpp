// Made-up results, for the tests of what is said about them.
#pragma once

#include <string>
#include <vector>

#include "kernel_compare/results.hpp"

namespace clsift::compare {

// Its spread reaches `noise` to either side.
inline Result timed(const std::string& variant, double seconds, double noise = 0.01) {
  return {.variant = variant,
          .shape = {10, 100},
          .correct = true,
          .checked = 1000,
          .kernel = Timing{seconds, seconds - noise, seconds + noise, 5},
          .items = 1000,
          .bytes = 8000};
}

inline Result wrong(const std::string& variant) {
  return {.variant = variant, .fault = "1 is not 2"};
}

inline Result own(Result result) {
  result.is_users = true;
  return result;
}

inline Race race_of(const std::vector<Result>& results) {
  return {.device = "card",
          .op = "sort",
          .job = "sort --shape 10x100",
          .unit = "keys",
          .textbook = "slow",
          .copy_bytes_per_second = 16000,
          .results = results};
}

inline Run run_of(const std::vector<Race>& races) {
  return {"1.0.0", {{races[0].device, "gpu", "platform", "1.2", 4, 16000}}, races};
}

inline bool holds(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

}  // namespace clsift::compare
