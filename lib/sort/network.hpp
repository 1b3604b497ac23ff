// The variants bitonic and odd-even, which sort each row at one go.
#pragma once

#include <vector>

#include "sort/grid.hpp"
#include "sort/network_shape.hpp"

namespace clsift::core {

// Cuts each row into runs of `run` keys, the last perhaps shorter, and sorts each on its own.
// Indices count from the start of the whole row.
class NetworkSort : public Launcher<SortMemory> {
 public:
  NetworkSort(Runtime& runtime, const SortJob& job, std::int64_t run, SortNetwork network,
              const Settings& settings);

  void enqueue(Chain& chain, const SortMemory& memory, DeviceMem workspace) const override;

 private:
  // Runs of one length.
  struct Part {
    SortKernelJob kernel_job;
    std::int64_t first_position;
  };

  SortJob job_;
  Kernel kernel_;
  std::int64_t group_rows_;
  std::vector<Part> parts_;
};

}  // namespace clsift::core
