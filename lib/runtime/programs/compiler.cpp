#include "runtime/programs/compiler.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/files.hpp"
#include "runtime/opencl/clhpp.hpp"
#include "runtime/programs/sources.hpp"

namespace clsift::core {
namespace {

// Without -w, some drivers print a count of warnings on the caller's standard error.
constexpr const char* kOptions = "-cl-std=CL1.2 -w";

std::string cache_key(const Device& device, const std::string& source) {
  return concat(device.platform, "\n", device.platform_version, "\n", device.name, "\n",
                device.driver_version, "\n", kOptions, "\n", source);
}

void dump_if_asked(std::string name, const std::string& source) {
  const std::string folder = environment("CLSIFT_DUMP_DIR");
  if (folder.empty()) return;
  name.erase(std::min(name.rfind(".cl"), name.size()));
  std::replace(name.begin(), name.end(), '/', '-');
  replace_file(concat(folder, "/", name, "-", checksum(source), ".cl"), source);
}

std::string log_of(const cl::Program& program, const cl::Device& device) {
  try {
    return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
  } catch (const cl::Error&) {
    return "the driver gave no log";
  }
}

cl::Program from_source(const Runtime& runtime, const std::string& name, const std::string& source,
                        const std::string& options) {
  runtime.report_progress(CLSIFT_STAGE_COMPILING, 0);
  const cl::Device device(runtime.device().id, true);
  cl::Program program(cl::Context(runtime.context(), true), source);
  try {
    program.build({device}, options.c_str());
  } catch (const cl::Error& error) {
    fail(Status::build_failed, name, " did not build for the device ", runtime.device().name,
         " (OpenCL error ", error.err(), "):\n", log_of(program, device));
  }
  return program;
}

std::optional<cl::Program> from_binary(const Runtime& runtime, const std::string& binary) {
  try {
    const cl::Device device(runtime.device().id, true);
    cl::Program program(cl::Context(runtime.context(), true), {device},
                        cl::Program::Binaries(1, {binary.begin(), binary.end()}));
    program.build({device}, kOptions);
    return program;
  } catch (const cl::Error&) {
    return std::nullopt;  // The driver no longer takes it, so the source is compiled again.
  }
}

// Empty if the driver gives none.
std::string binary_of(const cl::Program& program) {
  try {
    // In a context of several devices, only ours has one.
    for (const auto& binary : program.getInfo<CL_PROGRAM_BINARIES>()) {
      if (!binary.empty()) return {binary.begin(), binary.end()};
    }
  } catch (const cl::Error&) {
    return {};
  }
  return {};
}

}  // namespace

cl::Program compile(const Runtime& runtime, const std::string& name, const std::string& source) {
  dump_if_asked(name, source);
  const DiskCache& cache = runtime.disk_cache();
  const std::string key = cache_key(runtime.device(), source);
  if (const auto binary = cache.load(key)) {
    if (auto program = from_binary(runtime, *binary)) return *program;
  }
  cl::Program program = from_source(runtime, name, source, kOptions);
  if (cache.enabled()) {
    if (const std::string binary = binary_of(program); !binary.empty()) cache.store(key, binary);
  }
  return program;
}

std::string compile_to_binary(const Runtime& runtime, const std::string& name,
                              const std::string& source) {
  std::optional<std::string> cached =
      runtime.disk_cache().load(cache_key(runtime.device(), source));
  return cached ? std::move(*cached) : binary_of(compile(runtime, name, source));
}

std::string cache_file_of(const Runtime& runtime, const std::string& source) {
  return runtime.disk_cache().path_of(cache_key(runtime.device(), source));
}

cl_program compile_for_caller(const Runtime& runtime, const std::string& source,
                              const std::string& options) {
  // It bypasses the disk cache, which cannot see the files of the caller's own that it includes.
  const std::string expanded = expand_includes("source", source);
  dump_if_asked("caller", concat("// Options: ", options, "\n", expanded));
  const bool has_standard = options.find("-cl-std=") != std::string::npos;
  cl::Program program = from_source(runtime, "the program", expanded,
                                    has_standard ? options : "-cl-std=CL1.2 " + options);
  return std::exchange(program(), nullptr);
}

}  // namespace clsift::core
