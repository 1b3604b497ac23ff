// NVIDIA's OpenCL gives a program's binary as PTX, a text that CUDA's driver can load too, once
// what is particular to OpenCL has been taken out.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clsift::core::cuda {

// Goes before a program's source. OpenCL's own functions would read registers that CUDA doesn't
// set.
extern const std::string_view kPreamble;

struct Ptx {
  std::string text;
  // The size of each parameter of each kernel. A `local` pointer is now an offset into the launch's
  // local memory.
  std::map<std::string, std::vector<std::size_t>> kernels;
};

// Refuses a binary that holds anything which might mean something else to CUDA.
Ptx for_cuda(std::string_view binary);

}  // namespace clsift::core::cuda
