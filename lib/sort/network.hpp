// The variants bitonic and odd-even, which sort each row at one go.
#pragma once

#include <vector>

#include "sort/grid.hpp"
#include "sort/network_shape.hpp"

namespace clsift::core::sort {

Program network_program(const Runtime& runtime, Network network, const NetworkShape& shape);

// Cuts each row into runs of `run` keys, the last perhaps shorter, and sorts each on its own.
// Indices count from the start of the whole row.
class NetworkSort : public Launcher {
 public:
  NetworkSort(const Runtime& runtime, const Job& job, std::int64_t run, Network network,
              const Settings& settings);

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override;

 private:
  // Runs of one length.
  struct Part {
    shared::SortJob kernel_job;
    std::int64_t first_position;
  };

  Job job_;
  Kernel kernel_;
  std::int64_t group_rows_;
  std::vector<Part> parts_;
};

}  // namespace clsift::core::sort
