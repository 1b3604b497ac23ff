#include "runtime/launching/plan.hpp"

#include "runtime/lane.hpp"

namespace clsift::core {

void run_now(Runtime& runtime, const std::function<void(Chain&)>& enqueue, Chain::Mode mode) {
  std::unique_ptr<Lane> lane = runtime.borrow_lane();
  Chain chain(runtime, lane->queue(), {}, mode);
  enqueue(chain);
  lane->finish();
  runtime.return_lane(std::move(lane));
}

}  // namespace clsift::core
