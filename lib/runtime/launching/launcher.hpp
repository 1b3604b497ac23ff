// Enqueues the kernels of one job.
#pragma once

#include "runtime/arrays/roles.hpp"
#include "runtime/launching/chain.hpp"

namespace clsift::core {

// Where a job's arrays lie on the device.
using Buffers = PerArray<DeviceMem>;

// Constructing one is cheap and compiles nothing. Launching changes nothing in it.
class Launcher {
 public:
  virtual ~Launcher() = default;
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  virtual void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const = 0;

 protected:
  Workspace workspace_;
};

// What reports and plans say has run. The texts live as long as the library.
struct Names {
  const char* variant = "";
  const char* kernel = "";
};

}  // namespace clsift::core
