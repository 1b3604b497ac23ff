// OpenCL's loader, opened at run time. Whatever links this in place of the loader starts where
// there is none, and then finds no platform.
#include <clsift/clsift.h>

#include <tuple>
#include <type_traits>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace clsift::loader {
namespace {

// The function of that name; null if there is no loader. That is never closed, since drivers have
// threads.
void* find(const char* name) {
#ifdef _WIN32
  static const HMODULE library =
      LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return library != nullptr ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
#else
  // The program's own loader goes first, as does a tracer that it has preloaded.
  if (void* own = dlsym(RTLD_DEFAULT, name)) return own;
#ifdef __APPLE__
  constexpr const char* kFile = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
  constexpr const char* kFile = "libOpenCL.so.1";
#endif
  static void* const library = dlopen(kFile, RTLD_NOW | RTLD_LOCAL);
  return library != nullptr ? dlsym(library, name) : nullptr;
#endif
}

constexpr cl_int kPlatformNotFound = -1001;

template <class Function>
struct Signature;

template <class Returned, class... Taken>
struct Signature<Returned(Taken...)> {
  using Result = Returned;
  template <std::size_t kNumber>
  using Parameter = std::tuple_element_t<kNumber, std::tuple<Taken...>>;

  static Result call(void* function, Taken... values) {
    if (function != nullptr) return reinterpret_cast<Result (*)(Taken...)>(function)(values...);
    if constexpr (std::is_pointer_v<Result>) {
      if (cl_int* code = std::get<sizeof...(Taken) - 1>(std::tie(values...)))
        *code = kPlatformNotFound;
      return nullptr;
    } else {
      return kPlatformNotFound;
    }
  }
};

}  // namespace
}  // namespace clsift::loader

// `f` gets the name and the number of each of so many parameters.
#define EACH_OF_1(f, name) f(name, 0)
#define EACH_OF_2(f, name) EACH_OF_1(f, name), f(name, 1)
#define EACH_OF_3(f, name) EACH_OF_2(f, name), f(name, 2)
#define EACH_OF_4(f, name) EACH_OF_3(f, name), f(name, 3)
#define EACH_OF_5(f, name) EACH_OF_4(f, name), f(name, 4)
#define EACH_OF_6(f, name) EACH_OF_5(f, name), f(name, 5)
#define EACH_OF_7(f, name) EACH_OF_6(f, name), f(name, 6)
#define EACH_OF_8(f, name) EACH_OF_7(f, name), f(name, 7)
#define EACH_OF_9(f, name) EACH_OF_8(f, name), f(name, 8)
#define EACH_OF_10(f, name) EACH_OF_9(f, name), f(name, 9)
#define SIGNATURE(name) clsift::loader::Signature<decltype(name)>
#define PARAMETER(name, number) SIGNATURE(name)::Parameter<number> value##number
#define VALUE(name, number) value##number
#define FORWARD(name, count)                                              \
  SIGNATURE(name)::Result name(EACH_OF_##count(PARAMETER, name)) {        \
    static void* const function = clsift::loader::find(#name);            \
    return SIGNATURE(name)::call(function, EACH_OF_##count(VALUE, name)); \
  }

// Those that the library, its headers and kernel-compare call. They are hidden from other code.
extern "C" {
FORWARD(clBuildProgram, 6)
FORWARD(clCreateBuffer, 5)
FORWARD(clCreateCommandQueue, 4)
FORWARD(clCreateContext, 6)
FORWARD(clCreateKernel, 3)
FORWARD(clCreateProgramWithBinary, 7)
FORWARD(clCreateProgramWithSource, 5)
FORWARD(clCreateSubBuffer, 5)
FORWARD(clEnqueueCopyBuffer, 9)
FORWARD(clEnqueueFillBuffer, 9)
FORWARD(clEnqueueMapBuffer, 10)
FORWARD(clEnqueueMarkerWithWaitList, 4)
FORWARD(clEnqueueNDRangeKernel, 9)
FORWARD(clEnqueueReadBuffer, 9)
FORWARD(clEnqueueUnmapMemObject, 6)
FORWARD(clEnqueueWriteBuffer, 9)
FORWARD(clFinish, 1)
FORWARD(clFlush, 1)
FORWARD(clGetCommandQueueInfo, 5)
FORWARD(clGetContextInfo, 5)
FORWARD(clGetDeviceIDs, 5)
FORWARD(clGetDeviceInfo, 5)
FORWARD(clGetEventInfo, 5)
FORWARD(clGetKernelArgInfo, 6)
FORWARD(clGetKernelInfo, 5)
FORWARD(clGetKernelWorkGroupInfo, 6)
FORWARD(clGetMemObjectInfo, 5)
FORWARD(clGetPlatformIDs, 3)
FORWARD(clGetPlatformInfo, 5)
FORWARD(clGetProgramBuildInfo, 6)
FORWARD(clGetProgramInfo, 5)
FORWARD(clReleaseCommandQueue, 1)
FORWARD(clReleaseContext, 1)
FORWARD(clReleaseDevice, 1)
FORWARD(clReleaseEvent, 1)
FORWARD(clReleaseKernel, 1)
FORWARD(clReleaseMemObject, 1)
FORWARD(clReleaseProgram, 1)
FORWARD(clRetainCommandQueue, 1)
FORWARD(clRetainContext, 1)
FORWARD(clRetainDevice, 1)
FORWARD(clRetainEvent, 1)
FORWARD(clRetainKernel, 1)
FORWARD(clRetainMemObject, 1)
FORWARD(clRetainProgram, 1)
FORWARD(clSetKernelArg, 4)
FORWARD(clWaitForEvents, 2)
}
