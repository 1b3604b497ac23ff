#include "runtime/system.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#ifdef _WIN32
#include <process.h>
#include <windows.h>

#include <regex>
#else
#include <fnmatch.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace clsift::core {

#ifdef _WIN32

std::string environment(const char* name) {
  const wchar_t* value = _wgetenv(path_of(name).c_str());
  const std::u8string text = std::filesystem::path(value != nullptr ? value : L"").u8string();
  return {text.begin(), text.end()};
}

// Neither roams: both hold what is true of one machine's devices.
std::string user_folder(UserFolder folder) {
  const std::string local = environment("LOCALAPPDATA");
  return local.empty() || folder == UserFolder::settings ? local : local + "/cache";
}

bool matches_wildcards(const std::string& pattern, const std::string& text) try {
  // The built-in tables have these at every call.
  const std::size_t first = pattern.find_first_of("*?[");
  if (text.compare(0, first, pattern, 0, first) != 0) return false;
  if (first == std::string::npos || pattern.substr(first) == "*") return true;
  std::string expression = std::regex_replace(pattern, std::regex(R"([.^$+(){}|])"), R"(\$&)");
  for (const auto& [wildcard, meaning] :
       {std::pair{R"(\?)", "."}, {R"(\*)", ".*"}, {R"(\[!)", "[^"}})
    expression = std::regex_replace(expression, std::regex(wildcard), meaning);
  return std::regex_match(text, std::regex(expression));
} catch (const std::regex_error&) {
  return pattern == text;
}

std::int64_t process_id() { return _getpid(); }

std::int64_t physical_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return static_cast<std::int64_t>(status.ullTotalPhys);
}

std::shared_ptr<void> keep_signal_handlers() { return nullptr; }

// The loader reads a copy here.
std::shared_ptr<void> keep_variable(const char* /*name*/) { return nullptr; }

#else

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string user_folder(UserFolder folder) {
  const bool is_cache = folder == UserFolder::cache;
  if (std::string base = environment(is_cache ? "XDG_CACHE_HOME" : "XDG_CONFIG_HOME");
      !base.empty())
    return base;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + (is_cache ? "/.cache" : "/.config");
}

bool matches_wildcards(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

// Asking the system each time would show in a small call.
std::int64_t process_id() {
  static std::atomic<std::int64_t> known = 0;
  if (known == 0) {
    [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { known = 0; });
    known = getpid();
  }
  return known;
}

std::int64_t physical_memory() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::shared_ptr<void> keep_signal_handlers() {
  constexpr int kStandardSignals = 32;
  std::array<struct sigaction, kStandardSignals> before{};
  for (int signal = 1; signal < kStandardSignals; ++signal)
    sigaction(signal, nullptr, &before[signal]);
  return {nullptr, [before](void*) {
            for (int signal = 1; signal < kStandardSignals; ++signal) {
              struct sigaction now {};
              sigaction(signal, nullptr, &now);
              // PoCL needs its own for SIGFPE, since a kernel may divide by zero.
              if (signal != SIGFPE && now.sa_handler != before[signal].sa_handler)
                sigaction(signal, &before[signal], nullptr);
            }
          }};
}

std::shared_ptr<void> keep_variable(const char* name) {
  return {nullptr, [name, before = environment(name)](void*) {
            const char* now = std::getenv(name);
            if (now != nullptr && now != before) setenv(name, before.c_str(), 1);
          }};
}

#endif

std::int64_t usable_cores() {
  std::int64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = CPU_COUNT(&allowed);
  // Without a quota, the first is a word.
  std::int64_t quota = 0, period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0)
    cores = std::min(cores, (quota + period - 1) / period);
#endif
  return std::max<std::int64_t>(cores, 1);
}

}  // namespace clsift::core
