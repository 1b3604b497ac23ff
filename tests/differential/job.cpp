#include "job.hpp"

#include "last_words.hpp"

namespace clsift::test {

Job::Job(const Target& on, std::uint64_t seed, Tally& counts, std::string name, std::string rerun)
    : target(on), random(seed), tally_(counts), name_(std::move(name)), rerun_(std::move(rerun)) {
  LastWords::set(line());
}

Caller Job::caller(std::initializer_list<Route> routes) {
  Caller drawn(target.context, random.one_of(routes));
  if (!target.has_plans() && drawn.route == Route::plan) drawn.route = Route::host;
  drawn.seed = random.bits();
  drawn.tally = &tally_;
  drawn.announce = [this](const std::string& text) {
    call_ = text;
    LastWords::set(line());
  };
  return drawn;
}

ScopedTuning Job::tune(const std::string& operation, const TuningValues& values) {
  tuning_.clear();
  for (const auto& [key, value] : values) tuning_ += text_of(", ", key, "=", value);
  return {target.context, operation, values};
}

std::string Job::line() const { return text_of(name_, tuning_, ": ", call_, "; rerun: ", rerun_); }

bool runs_gpu_kernels(const Target& target) {
  return target.context.device().kind != DeviceKind::cpu;
}

}  // namespace clsift::test
