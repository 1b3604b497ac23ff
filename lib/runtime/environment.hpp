// Settings that come from environment variables.
#pragma once

#include <cstdlib>
#include <string>

namespace clsift::core {

// Empty if it is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// `variable`, else `leaf` in an XDG base folder, whose default is `in_home`; empty with no home.
inline std::string user_path(const char* variable, const char* xdg_variable, const char* in_home,
                             const std::string& leaf) {
  if (std::string path = environment(variable); !path.empty()) return path;
  if (const std::string base = environment(xdg_variable); !base.empty()) return base + "/" + leaf;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/" + in_home + "/" + leaf;
}

inline std::string default_cache_dir() {
  return user_path("CLSIFT_CACHE_DIR", "XDG_CACHE_HOME", ".cache", "clsift");
}

inline std::string default_tuning_file() {
  return user_path("CLSIFT_TUNING_FILE", "XDG_CONFIG_HOME", ".config", "clsift/tuning.txt");
}

}  // namespace clsift::core
