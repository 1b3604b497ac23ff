// The table of cl_kernels/filter2d/walk.h.
#pragma once

#include "filter2d/job.hpp"

namespace clsift::core::filter2d {

class Holders {
 public:
  // For tiles and patches of so many outputs. A patch has `lanes` columns for each of its bits.
  Holders(const Runtime& runtime, const Job& job, Cell tile, Cell patch, int lanes);

  // At the distance 0.
  [[nodiscard]] DeviceMem mem() const { return buffer_.mem() + bytes_before_; }

 private:
  DeviceBuffer buffer_;
  std::int64_t bytes_before_;
};

}  // namespace clsift::core::filter2d
