// Turns self-contained OpenCL C into a built program, through the disk cache.
#pragma once

#include <string>

#include "runtime/runtime.hpp"

namespace cl {
class Program;
}

namespace clsift::core {

// `name` stands for the program in messages, and in CLSIFT_DUMP_DIR.
cl::Program compile(const Runtime& runtime, const std::string& name, const std::string& source);

// The same, for the driver's binary alone, which is not loaded if the cache has it.
std::string compile_to_binary(const Runtime& runtime, const std::string& name,
                              const std::string& source);

// Where the disk cache keeps the program, if it has it.
std::string cache_file_of(const Runtime& runtime, const std::string& source);

// Builds a caller's source, which may include the device-side headers. The caller releases it.
cl_program compile_for_caller(const Runtime& runtime, const std::string& source,
                              const std::string& options);

}  // namespace clsift::core
