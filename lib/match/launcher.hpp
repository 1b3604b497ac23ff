// Enqueues the kernels of match. Variants differ only in their file and in their form of index.
#pragma once

#include <memory>
#include <vector>

#include "match/index.hpp"
#include "match/job.hpp"
#include "runtime/tuning/choice.hpp"

namespace clsift::core::match {

struct Method {
  const char* file;
  Encoding encoding;
  bool uses_vectors;
};

std::vector<Parameter> parameters();

class BatchLauncher : public Launcher {
 public:
  // For only the first `queries` of the job's.
  virtual void enqueue_batch(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                             std::int64_t queries) const = 0;
};

// Else a device with no compiler runs a slower form, which reads them at run time.
bool is_shipped_for_its_sizes(const Job& job, Encoding encoding);
Program search_program(const Runtime& runtime, const Job& job, const Method& method,
                       const Settings& settings);

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Job& job,
                                        const Method& method, const Settings& settings);

}  // namespace clsift::core::match
