// One tiny job of each operation, with its known result, behind a signature that all share. So each
// rule of the C API is tested once, on every operation.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "support/array.hpp"

namespace clsift::test {

struct Operand {
  enum class Use { everywhere, launch_only, not_in_launch };

  std::string name;
  Array array;
  std::vector<Number> expected{};  // Empty for an input.
  Use use = Use::everywhere;
  bool is_optional = false;
  double tolerance = 0;  // For results whose rounding is up to the device.
};

// Each vector has one entry an operand. A test spoils one of these, and then calls.
struct Arguments {
  clsift_context* context = nullptr;
  const void* options = nullptr;
  std::vector<const clsift_array*> arrays{};
  std::vector<const clsift_layout*> layouts{};
  std::vector<clsift_mem> places{};
  // Changes a struct of arrays or of buffers, for calls that take one. No bytes stand for null.
  std::function<void(std::vector<std::byte>&)> alter_struct = [](auto&) {};
};

struct Job {
  struct Enum {
    const char* name;
    std::size_t offset;
  };

  std::string name;
  std::vector<Operand> operands;
  std::vector<std::byte> options;
  std::size_t shorter_options;  // The fields from here on are all at their defaults.
  std::vector<Enum> enums;
  clsift_status (*call)(const Arguments&, clsift_report*);
  clsift_status (*plan)(const Arguments&, clsift_plan**);
  clsift_status (*enqueue)(const clsift_plan*, const Arguments&, const clsift_launch*);
  bool takes_structs = false;  // Of its arrays, and of its buffers. The last operand comes last.
};

std::vector<Job> jobs();

}  // namespace clsift::test
