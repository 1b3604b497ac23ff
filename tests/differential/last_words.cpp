#include "last_words.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace clsift::test {

#ifdef _WIN32

// It has no sigaction.
LastWords::LastWords() = default;
LastWords::~LastWords() = default;
void LastWords::set(const std::string& /*line*/) {}

#else

namespace {

// SIGTERM is how a job that hangs is ended.
constexpr std::array kFatalSignals{SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTERM};

std::array<struct sigaction, NSIG> earlier_actions;
std::array<char, 4096> words;

void print_words() {
  [[maybe_unused]] const auto written =
      write(STDERR_FILENO, words.data(), std::strlen(words.data()));
}

void on_fatal_signal(int signal) {
  print_words();
  sigaction(signal, &earlier_actions[signal], nullptr);
  raise(signal);
}

}  // namespace

LastWords::LastWords() {
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : kFatalSignals) sigaction(signal, &action, &earlier_actions[signal]);
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_set_death_callback(print_words);
#endif
}

LastWords::~LastWords() {
  for (const int signal : kFatalSignals) sigaction(signal, &earlier_actions[signal], nullptr);
  words[0] = '\0';
}

void LastWords::set(const std::string& line) {
  std::snprintf(words.data(), words.size(), "\nDied in %s\n", line.c_str());
}

#endif

}  // namespace clsift::test
