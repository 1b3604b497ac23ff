#include "module.hpp"

NB_MODULE(_core, module) {
  using namespace clsift::python;
  // Contexts live until the process ends.
  nb::set_leak_warnings(false);
  bind_errors(module);
  bind_contexts(module);
  bind_calls(module);
  bind_jobs(module);
  bind_times(module);
  bind_policy(module);
  bind_route(module);
  bind_cuda(module);
}
