// What a clsift_plan is inside: a job and its launcher, compiled and warmed up.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "runtime/tuning/variant.hpp"

namespace clsift::core {

// Runs `enqueue` on a private queue, and waits for it.
void run_now(Runtime& runtime, const std::function<void(Chain&)>& enqueue,
             Chain::Mode mode = Chain::Mode::run);

struct Plan {
  virtual ~Plan() = default;

  std::shared_ptr<Runtime> runtime;
  const char* operation = nullptr;
  const char* variant = nullptr;
  std::string job_class;
  Workspace workspace;
};

template <class Job, class Buffers>
struct PlanOf : Plan {
  Job job;
  std::unique_ptr<Launcher<Buffers>> launcher;
};

// `launcher` is what a variant made for `job`, or something built on such launchers.
template <class Job, class Buffers>
std::unique_ptr<Plan> make_plan(Runtime& runtime, const TuningKey& key, const char* variant,
                                const Job& job, std::unique_ptr<Launcher<Buffers>> launcher) {
  run_now(
      runtime, [&](Chain& chain) { launcher->enqueue(chain, Buffers{}, {}); },
      Chain::Mode::rehearse);
  auto plan = std::make_unique<PlanOf<Job, Buffers>>();
  plan->runtime = runtime.shared_from_this();
  plan->operation = key.operation;
  plan->variant = variant;
  plan->job_class = key.job_class;
  plan->workspace = launcher->workspace();
  plan->job = job;
  plan->launcher = std::move(launcher);
  return plan;
}

// The usual way: the variant named, or auto's.
template <class Job, class Buffers>
std::unique_ptr<Plan> make_plan(Runtime& runtime, const Operation<Job, Buffers>& operation,
                                const Job& job, const std::string& requested) {
  const auto& variant = operation.choose(runtime, job, requested);
  return make_plan(runtime, {operation.name, operation.job_class(job)}, variant.info.name, job,
                   operation.make(runtime, variant, job));
}

}  // namespace clsift::core
