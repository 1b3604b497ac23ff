#include "runtime/launching/plan.hpp"

#include "runtime/launching/queue.hpp"

namespace clsift::core {

void Plan::rehearse() const {
  std::unique_ptr<Queue> queue = runtime.borrow_queue();
  launcher->enqueue(*queue->chain(runtime, Chain::Mode::rehearse), {}, {});
  queue->finish();
  runtime.return_queue(std::move(queue));
}

}  // namespace clsift::core
