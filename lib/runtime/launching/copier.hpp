// Launches cl_kernels/common/copy.cl.
#pragma once

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

class Copier {
 public:
  // Both have one shape.
  Copier(const Runtime& runtime, const Rows& source, const Rows& target);

  void enqueue(Chain& chain, DeviceMem source, DeviceMem target) const;

 private:
  std::array<Rows, 2> swept_;
  Kernel kernel_;
};

}  // namespace clsift::core
