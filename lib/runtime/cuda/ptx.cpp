#include "runtime/cuda/ptx.hpp"

#include <algorithm>
#include <regex>
#include <sstream>

#include "runtime/errors.hpp"

namespace clsift::core::cuda {

const std::string_view kPreamble = R"(
static inline size_t cuda_group_id(void) {
  uint id;
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(id));
  return id;
}
static inline size_t cuda_groups(uint dimension) {
  uint groups;
  if (dimension == 0) asm("mov.u32 %0, %%nctaid.x;" : "=r"(groups));
  else if (dimension == 1) asm("mov.u32 %0, %%nctaid.y;" : "=r"(groups));
  else asm("mov.u32 %0, %%nctaid.z;" : "=r"(groups));
  return groups;
}
#define get_group_id(dimension) cuda_group_id()
#define get_num_groups(dimension) cuda_groups(dimension)
#define get_global_id(dimension) (cuda_group_id() * get_local_size(0) + get_local_id(0))
#define get_global_size(dimension) (cuda_groups(0) * get_local_size(0))
)";

namespace {

[[noreturn]] void refuse(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  fail(Status::unsupported, "the kernel's PTX has a line that clsift doesn't know: ", line);
}

bool has(std::string_view line, std::string_view part) {
  return line.find(part) != std::string_view::npos;
}

// Parameters end in their numbers, so one's name can be the start of another's.
bool names(std::string_view line, std::string_view parameter) {
  const std::size_t start = line.find(parameter);
  if (start == std::string_view::npos) return false;
  return line.substr(start + parameter.size(), 1).find_first_of("0123456789") != 0;
}

class Translator {
 public:
  void add(const std::string& line) {
    static const std::regex kEntry(R"((?:\.visible )?\.entry (\w+)\()");
    std::smatch parts;
    if (has(line, "%envreg")) refuse(line);
    if (parameters_ != nullptr && line != ")") return add_parameter(line);
    parameters_ = nullptr;
    if (std::ranges::any_of(local_pointers_, [&](const auto& name) { return names(line, name); }))
      return add_load_of_local_pointer(line);
    if (line.starts_with(".target")) return append(ptx_.text, line.substr(0, line.find(',')), "\n");
    append(ptx_.text, line, "\n");
    if (line == ".address_size 64") ptx_.text += ".extern .shared .align 16 .b8 clsift_local[];\n";
    if (!has(line, ".entry")) return;
    if (!std::regex_match(line, parts, kEntry)) refuse(line);
    parameters_ = &ptx_.kernels[parts[1]];
    local_pointers_.clear();
  }

  Ptx finish() {
    if (ptx_.kernels.empty() || !has(ptx_.text, "clsift_local[]"))
      fail(Status::unsupported, "the OpenCL driver's binary is not 64-bit PTX");
    return std::move(ptx_);
  }

 private:
  void add_parameter(const std::string& line) {
    static const std::regex kParameter(
        R"((\s*\.param (?:\.align \d+ )?\.[bufs](\d+))(?: \.ptr \.(global|shared) \.align \d+)?)"
        R"(( (\w+)(?:\[(\d+)\])?,?))");
    enum { kType = 1, kBits, kSpace, kRest, kName, kCount };
    std::smatch parts;
    if (!std::regex_match(line, parts, kParameter)) refuse(line);
    const std::size_t count = parts[kCount].matched ? std::stoul(parts[kCount]) : 1;
    parameters_->push_back(std::stoul(parts[kBits]) / 8 * count);
    if (parts[kSpace] == "shared") local_pointers_.push_back(parts[kName]);
    append(ptx_.text, parts.str(kType), parts.str(kRest), "\n");
  }

  void add_load_of_local_pointer(const std::string& line) {
    static const std::regex kLoad(R"(\s*ld\.param\.[bu](32|64)\s+(%\w+), \[\w+\];)");
    std::smatch parts;
    if (!std::regex_match(line, parts, kLoad)) refuse(line);
    append(ptx_.text, line, "\n");
    const std::string type = ".u" + parts.str(1), pointer = parts[2];
    append(ptx_.text, "{ .reg ", type, " start; mov", type, " start, clsift_local; add", type, " ",
           pointer, ", ", pointer, ", start; }\n");
  }

  Ptx ptx_;
  std::vector<std::size_t>* parameters_ = nullptr;  // While a kernel's are listed.
  std::vector<std::string> local_pointers_;
};

}  // namespace

Ptx for_cuda(std::string_view binary) {
  binary = binary.substr(0, std::min(binary.find('\0'), binary.find(".metadata_section")));
  Translator translator;
  std::istringstream lines{std::string(binary)};
  for (std::string line; std::getline(lines, line);) translator.add(line);
  return translator.finish();
}

}  // namespace clsift::core::cuda
