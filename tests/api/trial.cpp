#include "api/trial.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

namespace clsift::test {

Trial::Trial(Job the_job, const Context& the_context)
    : job(std::move(the_job)), context(the_context), arguments{context.get(), job.options.data()} {
  arrays.reserve(job.operands.size());
  for (Operand& operand : job.operands) {
    const clsift_array& array = arrays.emplace_back(*operand.array.view().get());
    buffers.push_back(operand.array.to_device(context));
    arguments.arrays.push_back(&array);
    arguments.layouts.push_back(&array.layout);
    arguments.places.push_back(buffers.back().at(operand.array.origin()).get());
  }
}

void Trial::prepare_launch(PlanHandle shared) {
  plan = std::move(shared);
  if (!plan) {
    clsift_plan* made = nullptr;
    detail::check(job.plan(arguments, &made));
    plan.reset(made, clsift_plan_destroy);
  }
  constexpr std::uint64_t kOffset = 16;
  std::uint64_t bytes = 0;
  detail::check(clsift_plan_workspace_bytes(plan.get(), &bytes));
  workspace.emplace(context, kOffset + bytes);
  workspace->write(std::vector(workspace->size(), std::byte{0xA5}));
  if (bytes > 0) launch.workspace = workspace->at(kOffset).get();
}

void Trial::download() {
  clFinish(context.queue());
  for (std::size_t i = 0; i < buffers.size(); ++i) job.operands[i].array.from_device(buffers[i]);
}

void Trial::check_call() const {
  CHECK(call() == CLSIFT_OK);
  CHECK(has_call_results());
}

void Trial::check_launch() {
  CHECK(enqueue() == CLSIFT_OK);
  check_download();
}

void Trial::check_download() {
  download();
  CHECK(has_results(Operand::Use::not_in_launch));
}

bool Trial::has_results(Operand::Use except) const {
  return std::all_of(job.operands.begin(), job.operands.end(), [&](const Operand& operand) {
    const auto is_close = [&](Number a, Number b) {
      return std::abs(static_cast<double>(a) - static_cast<double>(b)) <= operand.tolerance;
    };
    return operand.expected.empty() || operand.use == except ||
           (std::ranges::equal(operand.array.values(), operand.expected, is_close) &&
            operand.array.gaps_untouched());
  });
}

bool Trial::nothing_written() const {
  return std::all_of(job.operands.begin(), job.operands.end(), [](const Operand& operand) {
    return operand.expected.empty() || operand.array.untouched();
  });
}

void on_each_job(const std::function<void(const Job&, const Target&)>& body) {
  on_each_target([&](const Target& target) {
    for (const Job& job : jobs()) {
      INFO("operation ", job.name, std::string(job.takes_structs ? ", by structs" : ""));
      body(job, target);
    }
  });
}

void check_failed(clsift_status status, const std::string& words, clsift_status expected) {
  check_refused([&] { detail::check(status); }, words, static_cast<Status>(expected));
}

}  // namespace clsift::test
