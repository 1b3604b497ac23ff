#include "runtime/files.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "runtime/system.hpp"

namespace clsift::core {

bool file_exists(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path_of(path), unreadable);
}

std::optional<std::string> read_file(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path_of(path), error)) return std::nullopt;
  const std::ifstream file(path_of(path), std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

bool replace_file(const std::string& path, std::string_view contents) {
  std::error_code error;
  std::filesystem::create_directories(path_of(path).parent_path(), error);
  const auto draft = path_of(path + "." + std::to_string(std::random_device{}()));
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  if (file) std::filesystem::rename(draft, path_of(path), error);
  if (file && !error) return true;
  std::filesystem::remove(draft, error);
  return false;
}

}  // namespace clsift::core
