// Launches one job for each plane of an output, one after the other, on one workspace.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

class ByPlanes : public Launcher {
 public:
  // `make` gives the launcher for a plane's number.
  template <class Make>
  ByPlanes(std::size_t planes, int output, std::int64_t stride_bytes, const Make& make)
      : output_(output), stride_bytes_(stride_bytes) {
    std::int64_t most_bytes = 0;
    for (std::size_t plane = 0; plane < planes; ++plane)
      most_bytes = std::max(most_bytes, launchers_.emplace_back(make(plane))->workspace().bytes());
    workspace_.add(most_bytes);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    Buffers own = buffers;
    for (const std::unique_ptr<Launcher>& launcher : launchers_) {
      launcher->enqueue(chain, own, workspace);
      own[output_].offset += stride_bytes_;
    }
  }

 private:
  int output_;
  std::int64_t stride_bytes_;
  std::vector<std::unique_ptr<Launcher>> launchers_;
};

}  // namespace clsift::core
