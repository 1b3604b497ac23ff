#include "sort/operation.hpp"

namespace clsift::core::sort {
namespace {

// Allocates its launcher's workspace at each launch. The driver keeps it until the commands end.
class WithOwnWorkspace : public Launcher {
 public:
  explicit WithOwnWorkspace(const Plan& plan) : runtime_(plan.runtime), launcher_(plan.launcher) {}

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    const DeviceBuffer own(runtime_, chain.is_rehearsal() ? 0 : launcher_->workspace().bytes());
    launcher_->enqueue(chain, buffers, own.mem());
  }

 private:
  Runtime runtime_;
  std::shared_ptr<const Launcher> launcher_;
};

}  // namespace

Outcome call(const Runtime& given, const Job& job, const HostArrays& arrays) {
  // Fewer interleaved rows than a cache line holds would read each line several times.
  constexpr std::int64_t kCacheLine = 64;
  Cutting cutting{.rows = job.keys(),
                  .efficient_size = job.keys().interleaved() ? kCacheLine / job.bytes(KEYS) : 1};
  if (job.keys().size() == 0) cutting.first_row = job.keys().count();
  // Rows that are sorted in place cannot be done twice, so another try goes on after them.
  return with_fitting_groups(given, [&](const Runtime& runtime) {
    const Choice<Job> choice = choose(runtime, table(), job, job.variant, Use::call);
    return run_in_pieces(runtime, choice.row->names, arrays, cutting, [&](Piece& piece) {
      piece.launcher = choice.make(runtime, on_piece(job, piece));
      piece.on_done = [&](Piece& done) { cutting.first_row = done.block.end_row(); };
    });
  });
}

Plan plan(const Runtime& runtime, const Job& job) {
  Plan plan = plan_from(runtime, table(), job);
  // Its callers are promised that they need no workspace, whatever kernel runs.
  if (job.variant == "bitonic" && plan.launcher->workspace().bytes() > 0) {
    plan.launcher = std::make_shared<WithOwnWorkspace>(plan);
  }
  return plan;
}

}  // namespace clsift::core::sort
