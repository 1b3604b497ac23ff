// Ranges may leave samples out, as those whose time is missing. The filter's kernels know nothing
// of that: they get the other samples, closed up.
#pragma once

#include "runtime/launching/launcher.hpp"

namespace clsift::core::shared {
#include "filter/left_out.h"
}  // namespace clsift::core::shared

namespace clsift::core::filter {

struct Job;

// `statistics` must take the job's input packed, and write no residual.
std::unique_ptr<Launcher> leaving_out(const Runtime& runtime, const Job& job,
                                      const std::shared_ptr<const Launcher>& statistics);

// Sets the outputs of the samples that are left out to NaN.
class Blanker {
 public:
  Blanker(const Runtime& runtime, DType input);
  // `entries` starts with that of output 0.
  void enqueue(Chain& chain, DeviceMem entries, DeviceMem output, const Rows& rows) const;

 private:
  Kernel blank_;
};

}  // namespace clsift::core::filter
