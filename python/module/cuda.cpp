// What CuPy's and PyTorch's arrays need of the library beyond its API.
#include <clsift/context.hpp>

#include "api/handles.hpp"
#include "module.hpp"
#include "runtime/cuda/engine.hpp"

namespace clsift::python {

void bind_cuda(nb::module_& module) {
  module.def("allow_cuda_plans",
             [](const Context& context) { context.get()->devices.allow_cuda_plans(); });
  module.def("opencl_number_of_cuda", core::cuda::opencl_number, WithoutGil());
}

}  // namespace clsift::python
