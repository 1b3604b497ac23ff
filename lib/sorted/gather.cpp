#include "sorted/gather.hpp"

#include "runtime/launching/sweep.hpp"

namespace clsift::core::sorted {

Gatherer::Gatherer(const Runtime& runtime, const WholeRows& input)
    : rows_(input.rows().row_by_row()),
      swept_{input.array, input.array.row_by_row()},
      kernel_(sweep_kernel(runtime, "sorted/gather.cl", input.array.dtype, "gather_lines")) {
  turn_along_memory(swept_);
}

void Gatherer::enqueue(Chain& chain, DeviceMem input, DeviceMem gathered) const {
  sweep(chain, kernel_, swept_[0], input, swept_[0], gathered, swept_[1]);
}

}  // namespace clsift::core::sorted
