// Makes one line of each row that has several, for the kernels that need that.
#pragma once

#include "runtime/arrays/whole_rows.hpp"
#include "runtime/launching/launcher.hpp"

namespace clsift::core::sorted {

class Gatherer {
 public:
  Gatherer(const Runtime& runtime, const WholeRows& input);

  // One after the other.
  [[nodiscard]] const Rows& rows() const { return rows_; }
  void enqueue(Chain& chain, DeviceMem input, DeviceMem gathered) const;

 private:
  Rows rows_;
  std::array<Rows, 2> swept_;
  Kernel kernel_;
};

}  // namespace clsift::core::sorted
