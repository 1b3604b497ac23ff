// The loader's lists in the environment must outlast its start, or a child process loses drivers.
#include <dlfcn.h>

#include <array>
#include <clsift/clsift.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

namespace {

constexpr std::array kLists{"OCL_ICD_FILENAMES", "OPENCL_LAYERS"};

int cuts = 0;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

// Does what Khronos' loader does, whichever is installed.
cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms) {
  const auto real = reinterpret_cast<decltype(&clGetPlatformIDs)>(
      dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetPlatformIDs"));
  const cl_int code = real(num_entries, platforms, num_platforms);
  for (const char* name : kLists) {
    char* list = std::getenv(name);
    if (list != nullptr) list[std::strcspn(list, ":")] = '\0';
  }
  ++cuts;
  return code;
}

int main() {
  std::map<const char*, std::string> lists;
  for (const char* name : kLists) {
    const std::string given = variable(name);
    lists[name] = given + (given.empty() ? "" : ":") + "absent-1.so:absent-2.so";
    setenv(name, lists[name].c_str(), 1);
  }
  int changed = 0;
  if (clsift::devices().empty() || cuts == 0) return 1;
  for (const auto& [name, list] : lists) {
    if (variable(name) == list) continue;
    std::printf("%s was %s, and is %s\n", name, list.c_str(), variable(name).c_str());
    ++changed;
  }
  return changed;
}
