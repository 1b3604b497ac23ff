#include "filter/choice.hpp"

#include "filter/variants.hpp"

namespace clsift::core {
namespace {

// From about here, `general` loses as many seconds on a small CPU as a network takes to compile.
constexpr std::int64_t kOutputsWorthCompiling = std::int64_t{1} << 28;

}  // namespace

const FilterVariant& choose_filter(Runtime& runtime, const SlidingJob& job,
                                   const std::string& requested, Use use) {
  runtime.device().require_type(job.output.dtype, concat("a filter of ", name_of(job.input.dtype)));
  const auto& operation = filter_operation();
  const FilterVariant& fastest = operation.choose(runtime, job, requested);
  if (!is_auto(requested) || use == Use::plan || job.output.size() == 0 ||
      job.output.size() >= kOutputsWorthCompiling) {
    return fastest;
  }
  // `general` is compiled once for all windows, the others once for each.
  const FilterVariant& general = operation.choose(runtime, job, "general");
  if (&fastest == &general) return general;
  return is_compiled(runtime, *operation.make(runtime, fastest, job)) ? fastest : general;
}

}  // namespace clsift::core
