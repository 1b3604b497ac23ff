// Settings that come from environment variables.
#pragma once

#include <string>

#include "runtime/system.hpp"

namespace clsift::core {

// `variable`, else `leaf` in the user's `folder`; empty with neither.
inline std::string user_path(const char* variable, UserFolder folder, const std::string& leaf) {
  if (std::string path = environment(variable); !path.empty()) return path;
  const std::string base = user_folder(folder);
  return base.empty() ? "" : base + "/" + leaf;
}

inline std::string default_cache_dir() {
  return user_path("CLSIFT_CACHE_DIR", UserFolder::cache, "clsift");
}

inline std::string default_tuning_file() {
  return user_path("CLSIFT_TUNING_FILE", UserFolder::settings, "clsift/tuning.txt");
}

}  // namespace clsift::core
