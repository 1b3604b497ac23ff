// A temporary folder for a test's files.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace clsift::test {

class Folder {
 public:
  Folder()
      : path_((std::filesystem::temp_directory_path() / "clsift-test-").string() +
              std::to_string(std::random_device{}())) {
    if (!std::filesystem::create_directory(path_))
      throw std::runtime_error("cannot create " + path_);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name = "") const { return path_ + "/" + name; }

  // Gives the file's path.
  std::string write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
  }

  // Sorted, hidden ones too, with a space between them.
  [[nodiscard]] std::string names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      found.push_back(entry.path().filename().string());
    }
    std::sort(found.begin(), found.end());
    std::string list;
    for (const std::string& name : found) list += (list.empty() ? "" : " ") + name;
    return list;
  }

 private:
  std::string path_;
};

}  // namespace clsift::test
