// Runs a job of jobs.hpp through the C API.
#pragma once

#include <clsift/buffer.hpp>
#include <functional>
#include <memory>
#include <optional>

#include "api/jobs.hpp"
#include "support/targets.hpp"

namespace clsift::test {

using PlanHandle = std::shared_ptr<clsift_plan>;

// A job with arrays of its own, on the host and on the device.
class Trial {
 public:
  Trial(Job job, const Context& context);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  clsift_status call(clsift_report* report) const { return job.call(arguments, report); }
  [[nodiscard]] clsift_status call() const {
    auto report = detail::sized<clsift_report>();
    return call(&report);
  }
  // Makes the plan, unless one is given, and a workspace for it.
  void prepare_launch(PlanHandle shared = {});
  [[nodiscard]] clsift_status enqueue() const {
    return job.enqueue(plan.get(), arguments, &launch);
  }
  // Waits for the context's queue, and copies the buffers to the host.
  void download();

  // Each does that step, and checks that it leaves the known results.
  void check_call() const;
  void check_launch();
  void check_download();

  [[nodiscard]] bool has_call_results() const { return has_results(Operand::Use::launch_only); }
  [[nodiscard]] bool nothing_written() const;

  Job job;
  Context context;
  Arguments arguments;
  std::vector<clsift_array> arrays;
  std::vector<Buffer> buffers;
  PlanHandle plan;
  std::optional<Buffer> workspace;
  clsift_launch launch = detail::sized<clsift_launch>();

 private:
  [[nodiscard]] bool has_results(Operand::Use except) const;
};

// Runs `body` for each job on each target, and names both in failures.
void on_each_job(const std::function<void(const Job&, const Target&)>& body);

// Checks the status of a C call, and that its message holds `words`.
void check_failed(clsift_status status, const std::string& words,
                  clsift_status expected = CLSIFT_INVALID_ARGUMENT);

}  // namespace clsift::test
