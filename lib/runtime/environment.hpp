// Settings that come from environment variables.
#pragma once

#include <algorithm>
#include <string>

#include "runtime/errors.hpp"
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

inline constexpr std::int64_t kMostThreads = 1024;

inline std::int64_t default_threads() {
  const std::string text = environment("CLSIFT_THREADS");
  if (text.empty()) return std::min(usable_cores(), kMostThreads);
  std::int64_t threads = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, threads).ptr != end || threads < 1 ||
      threads > kMostThreads)
    reject("CLSIFT_THREADS", " is \"", text, "\"; it must be a whole number from 1 to ",
           kMostThreads);
  return threads;
}

// For a caller's option, in which 0 stands for the default.
inline std::int64_t threads_for(std::uint64_t given) {
  if (given > kMostThreads) reject("threads", " is ", given, "; it may be at most ", kMostThreads);
  return given > 0 ? static_cast<std::int64_t>(given) : default_threads();
}

}  // namespace clsift::core
