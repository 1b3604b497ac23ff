#include "runtime/cuda/module.hpp"

#include <mutex>

#include "runtime/programs/disk_cache.hpp"

namespace clsift::core::cuda {

const Module& load_module(Handle context, const std::string& binary) {
  static std::mutex mutex;
  // Never destroyed, since another thread may launch while the process ends.
  static auto& loaded = *new std::map<std::pair<Handle, std::string>, Module>;
  const std::pair key(context, checksum(binary));
  const std::lock_guard lock(mutex);
  if (const auto known = loaded.find(key); known != loaded.end()) return known->second;
  const Ptx ptx = for_cuda(binary);
  Handle handle = nullptr;
  driver().load_module(&handle, ptx.text.c_str());
  Module kernels;
  for (const auto& [name, parameters] : ptx.kernels) {
    kernels[name].parameters = parameters;
    driver().function(&kernels[name].function, handle, name.c_str());
  }
  return loaded[key] = std::move(kernels);
}

}  // namespace clsift::core::cuda
