// OpenCL-CLHPP, set up one way. It is slow to compile, so only the runtime's .cpp files include it.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
// So that merely listing an older device calls nothing that its driver lacks.
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>
