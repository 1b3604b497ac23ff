#include "api/boundary.hpp"
#include "runtime/programs/compiler.hpp"
#include "runtime/programs/sources.hpp"

using namespace clsift::core;

clsift_status clsift_device_header(size_t index, const char** name, const char** text) {
  return guarded([&] {
    required("name", name) = nullptr;
    required("text", text) = nullptr;
    std::size_t seen = 0;
    for (const EmbeddedFile& file : embedded_kernels()) {
      if (!file.path.starts_with("clsift/") || seen++ != index) continue;
      *name = file.path.data();
      *text = file.text.data();
    }
  });
}

clsift_status clsift_build_program(clsift_context* context, const char* source,
                                   const char* build_options, cl_program* program) {
  return guarded([&] {
    required("program", program) = nullptr;
    *program = compile_for_caller(devices_of(context).for_opencl(), &required("source", source),
                                  text_of(build_options));
  });
}
