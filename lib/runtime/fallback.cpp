#include "runtime/fallback.hpp"

#include "runtime/device/discovery.hpp"
#include "runtime/environment.hpp"

namespace clsift::core {

Float64Fallback::Float64Fallback(const clsift_context_options& options)
    : options_(options),
      cache_dir_(text_of(options.cache_dir)),
      tuning_file_(text_of(options.tuning_file)),
      is_named_(options.queue != nullptr || !text_of(options.device).empty() ||
                !environment("CLSIFT_DEVICE").empty()) {
  if (options.cache_dir != nullptr) options_.cache_dir = cache_dir_.c_str();
  if (options.tuning_file != nullptr) options_.tuning_file = tuning_file_.c_str();
}

bool Float64Fallback::open() {
  const std::lock_guard lock(opening_);
  if (able_ || is_named_) return able_.has_value();
  const std::optional<std::size_t> best = best_with_float64();
  if (!best) return false;
  const std::string number = concat(*best);
  options_.device = number.c_str();
  able_.emplace(options_);
  return true;
}

}  // namespace clsift::core
