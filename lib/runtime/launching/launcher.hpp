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

// `enqueue` is called as Launcher::enqueue is. It outlives its maker, so it captures by value.
template <class Enqueue>
std::unique_ptr<Launcher> launcher_of(Workspace workspace, Enqueue enqueue) {
  struct Closure : Launcher {
    Closure(Workspace&& parts, Enqueue&& given) : body(std::move(given)) {
      workspace_ = std::move(parts);
    }
    void enqueue(Chain& chain, const Buffers& buffers, DeviceMem memory) const override {
      body(chain, buffers, memory);
    }
    Enqueue body;
  };
  return std::make_unique<Closure>(std::move(workspace), std::move(enqueue));
}

inline std::unique_ptr<Launcher> nothing_to_do() {
  return launcher_of({}, [](Chain&, const Buffers&, DeviceMem) {});
}

// What reports and plans say has run. The texts live as long as the library.
struct Names {
  const char* variant = "";
  const char* kernel = "";
};

}  // namespace clsift::core
