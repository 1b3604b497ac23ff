#include "job.hpp"

#include "last_words.hpp"

namespace clsift::test {

Job::Job(const Target& on, std::uint64_t seed, Tally& counts, std::string name, std::string rerun)
    : target(on),
      context(on.context),
      random(seed),
      tally(counts),
      name_(std::move(name)),
      rerun_(std::move(rerun)) {
  LastWords::set(line());
}

void Job::describe_options(std::string text) {
  options_ = std::move(text);
  LastWords::set(line());
}

void Job::describe_call(std::string text) {
  call_ = std::move(text);
  LastWords::set(line());
}

ScopedTuning Job::tune(const std::string& operation, const TuningValues& values) {
  tuning_.clear();
  for (const auto& [key, value] : values) tuning_ += text_of(", ", key, "=", value);
  return {context, operation, values};
}

std::string Job::line() const {
  return text_of(name_, ": ", options_, tuning_, "; ", call_, "; rerun: ", rerun_);
}

bool runs_gpu_kernels(const Target& target) {
  return target.context.device().kind != DeviceKind::cpu;
}

}  // namespace clsift::test
