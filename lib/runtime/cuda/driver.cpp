#include "runtime/cuda/driver.hpp"

#include "runtime/errors.hpp"

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace clsift::core::cuda {

void* find(const char* name) {
#ifdef __linux__
  // It is never closed, since it has threads.
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) fail(Status::no_device, "CUDA's driver did not load");
  if (void* function = dlsym(library, name)) return function;
  fail(Status::unsupported, "CUDA's driver is too old to have ", name);
#else
  fail(Status::unsupported, "clsift calls ", name, " of CUDA's driver only on Linux");
#endif
}

void check(int code, const char* call) {
  constexpr int kOutOfMemory = 2;
  if (code == kOutOfMemory) fail(Status::out_of_memory, "the GPU has not enough memory for ", call);
  if (code != 0) fail(Status::driver_error, call, " failed (CUDA error ", code, ")");
}

const Driver& driver() {
  static const Driver started = [] {
    const Driver functions;
    functions.start(0);
    return functions;
  }();
  return started;
}

}  // namespace clsift::core::cuda
