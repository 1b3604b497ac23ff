// The few functions of CUDA's driver that launch kernels. It is opened at run time, so building
// needs no CUDA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace clsift::core::cuda {

using Address = std::uint64_t;
using Handle = void*;  // A context, a module, a function or a stream.
using Uuid = std::array<char, 16>;

// Throws if the driver is missing, or lacks the function.
void* find(const char* name);
// Throws unless `code` is that of success.
void check(int code, const char* call);

template <class... Parameters>
class Function {
 public:
  Function(const char* name) : name_(name), address_(reinterpret_cast<Pointer>(find(name))) {}

  void operator()(Parameters... values) const { check(address_(values...), name_); }
  // For what cleans up.
  void unchecked(Parameters... values) const noexcept { address_(values...); }

 private:
  using Pointer = int (*)(Parameters...);

  const char* name_;
  Pointer address_;
};

struct Driver {
  Function<unsigned> start{"cuInit"};
  Function<int*, int> device{"cuDeviceGet"};
  Function<Uuid*, int> uuid{"cuDeviceGetUuid_v2"};
  Function<Handle*, int> primary_context{"cuDevicePrimaryCtxRetain"};
  Function<Handle> push_context{"cuCtxPushCurrent_v2"};
  Function<Handle*> pop_context{"cuCtxPopCurrent_v2"};
  Function<> finish_context{"cuCtxSynchronize"};
  Function<Handle*, const void*> load_module{"cuModuleLoadData"};
  Function<Handle*, Handle, const char*> function{"cuModuleGetFunction"};
  // Three sizes of the grid and three of a group, the local memory, the stream and the arguments.
  Function<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
           const void* const*, void*>
      launch{"cuLaunchKernel"};
  Function<Address, unsigned, std::size_t, Handle> fill{"cuMemsetD32Async"};
  Function<Address*, std::size_t> allocate{"cuMemAlloc_v2"};
  Function<Address> free{"cuMemFree_v2"};
  Function<Address, Address, std::size_t, Handle> copy{"cuMemcpyAsync"};
  Function<Handle*, unsigned> make_stream{"cuStreamCreate"};
  Function<Handle> destroy_stream{"cuStreamDestroy_v2"};
  Function<Handle> finish_stream{"cuStreamSynchronize"};
};

// Opens and starts it, the first time. Throws if it cannot.
const Driver& driver();

// Makes a context the thread's current one while it lives.
class Current {
 public:
  explicit Current(Handle context) { driver().push_context(context); }
  ~Current() {
    Handle popped = nullptr;
    driver().pop_context.unchecked(&popped);
  }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
};

}  // namespace clsift::core::cuda
