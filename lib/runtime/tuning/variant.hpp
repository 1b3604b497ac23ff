// An operation is a table of variants. A variant makes a launcher for one job.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/launching/chain.hpp"

namespace clsift::core {

// Enqueues the kernels of one job. Constructing one is cheap and compiles nothing, because calls on
// host memory construct many to ask their size. Launching changes nothing in it.
template <class Buffers>
class Launcher {
 public:
  virtual ~Launcher() = default;
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] std::int64_t workspace_bytes() const { return workspace_.bytes(); }
  virtual void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const = 0;

 protected:
  Workspace workspace_;
};

// Something to tune. Every candidate must give right results on every device and job, so the
// variant clamps it to what fits. The first holds where no tuning says otherwise.
struct Parameter {
  std::string_view name;
  std::vector<int> candidates;
};

// The value of each of a variant's parameters, for one device and job.
using Settings = std::map<std::string_view, int>;

struct VariantInfo {
  const char* name;
  std::vector<Parameter> parameters{};
};

template <class Job, class Buffers>
struct Variant {
  VariantInfo info;
  std::unique_ptr<Launcher<Buffers>> (*make)(Runtime&, const Job&, const Settings&);
  // Why it cannot do a job, such as "it takes rows of up to 32, not 40"; empty if it can.
  std::string (*obstacle)(const Device&, const Job&) = nullptr;
};

// The parts of variant selection that don't depend on an operation's types.
struct Candidate {
  const VariantInfo* info;
  std::string obstacle;
};
struct TuningKey {
  const char* operation;
  std::string job_class;
};
std::size_t choose_candidate(Runtime& runtime, const TuningKey& key,
                             const std::vector<Candidate>& candidates, const std::string& requested,
                             const std::vector<std::string_view>& preferred);
Settings tuned_settings(Runtime& runtime, const TuningKey& key, const VariantInfo& variant);

inline bool is_auto(const std::string& variant) { return variant.empty() || variant == "auto"; }

template <class JobType, class BuffersType>
struct Operation {
  using Job = JobType;
  using Buffers = BuffersType;

  const char* name;
  // The first is the textbook baseline.
  std::vector<Variant<Job, Buffers>> variants;
  // Names, with no spaces, the jobs that share their tuning, such as "mean-256-across".
  std::string (*job_class)(const Job&);
  // What `auto` runs where no tuning says otherwise: the first of these that can do the job.
  std::vector<std::string_view> (*preferred)(const Device&, const Job&);

  // The variant named, or auto's. Refuses an unknown one, and one that cannot do the job.
  const Variant<Job, Buffers>& choose(Runtime& runtime, const Job& job,
                                      const std::string& requested) const {
    std::vector<Candidate> candidates;
    candidates.reserve(variants.size());
    for (const auto& variant : variants) {
      candidates.push_back(
          {&variant.info, variant.obstacle ? variant.obstacle(runtime.device(), job) : ""});
    }
    return variants[choose_candidate(runtime, {name, job_class(job)}, candidates, requested,
                                     preferred(runtime.device(), job))];
  }

  std::unique_ptr<Launcher<Buffers>> make(Runtime& runtime, const Variant<Job, Buffers>& variant,
                                          const Job& job) const {
    return variant.make(runtime, job,
                        tuned_settings(runtime, {name, job_class(job)}, variant.info));
  }
};

// Whether launching would compile nothing.
template <class Buffers>
bool is_compiled(Runtime& runtime, const Launcher<Buffers>& launcher) {
  Chain chain(runtime, nullptr, {}, Chain::Mode::probe);
  launcher.enqueue(chain, Buffers{}, {});
  return chain.all_compiled();
}

}  // namespace clsift::core
