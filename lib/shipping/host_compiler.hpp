// Compiles a program of OpenCL C to an object file for the host, with clang.
#pragma once

#include <string>
#include <vector>

#include "runtime/builtin/instruction_sets.hpp"

namespace clsift::core::shipping {

struct HostObject {
  std::string path;
  std::string prefix;  // An entry's symbol is this and its kernel's name.
  std::vector<std::string> kernels;
};

class HostCompiler {
 public:
  // `command` is clang with its flags for the target, as a shell takes it. `folder` keeps each
  // object under a checksum of all that went into it, so builds may share it.
  HostCompiler(std::string command, std::string version, std::string folder);

  // Safe to call from many threads.
  [[nodiscard]] HostObject compile(const builtin::InstructionSet& set,
                                   const std::string& source) const;

 private:
  std::string command_;
  std::string version_;
  std::string folder_;
  std::string prelude_;
};

}  // namespace clsift::core::shipping
