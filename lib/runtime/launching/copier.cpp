#include "runtime/launching/copier.hpp"

#include "runtime/arrays/whole_rows.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core {

Copier::Copier(const Runtime& runtime, const Rows& source, const Rows& target)
    : swept_{source, target},
      kernel_(sweep_kernel(runtime, "common/copy.cl", type_defines(source.dtype, target.dtype),
                           "copy_rows")) {
  turn_along_memory(swept_);
}

void Copier::enqueue(Chain& chain, DeviceMem source, DeviceMem target) const {
  sweep(chain, kernel_, swept_[0], source, swept_[0], target, swept_[1]);
}

}  // namespace clsift::core
