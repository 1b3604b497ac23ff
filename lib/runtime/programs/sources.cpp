#include "runtime/programs/sources.hpp"

#include <algorithm>
#include <optional>
#include <sstream>
#include <vector>

#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/files.hpp"

namespace clsift::core {
namespace {

// The file that a line includes, or nothing.
std::string included_name(const std::string& line) {
  const std::size_t start = line.find_first_not_of(" \t");
  if (start == std::string::npos || line.compare(start, 8, "#include") != 0) return {};
  const std::size_t open = line.find_first_of("\"<", start);
  const std::size_t close = line.find_first_of("\">", open + 1);
  return open < close && close != std::string::npos ? line.substr(open + 1, close - open - 1) : "";
}

class Expander {
 public:
  explicit Expander(std::string_view generated) : generated_(generated) {}

  std::string expand(const std::string& path, std::string_view text) {
    open_files_.push_back(path);
    std::string result = concat("#line 1 \"", path, "\"\n");
    std::istringstream lines{std::string(text)};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::string name = included_name(line);
      const std::optional<std::string> included = name.empty() ? std::nullopt : find(name);
      if (!included) {
        result += line + "\n";
        continue;
      }
      if (std::count(open_files_.begin(), open_files_.end(), name) == 0) {
        result += expand(name, *included);
      }
      result += concat("#line ", number + 1, " \"", path, "\"\n");
    }
    open_files_.pop_back();
    return result;
  }

 private:
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const {
    if (name == "generated.h" && !generated_.empty()) return std::string(generated_);
    for (const EmbeddedFile& file : embedded_kernels()) {
      if (file.path != name) continue;
      if (folder_.empty()) return std::string(file.text);
      if (auto text = read_file(folder_ + "/" + name)) return text;
      reject("CLSIFT_KERNEL_DIR", " is \"", folder_, "\", which lacks the file ", name);
    }
    return std::nullopt;
  }

  std::string_view generated_;
  std::string folder_ = environment("CLSIFT_KERNEL_DIR");
  std::vector<std::string> open_files_;
};

}  // namespace

std::string expand_includes(const std::string& path, std::string_view text,
                            std::string_view generated) {
  return Expander(generated).expand(path, text);
}

}  // namespace clsift::core
