// What a driver does to the whole process that it starts in.
#pragma once

#include <array>
#include <csignal>

namespace clsift::core {

// Call it before any use of a driver. Refuses a child that was forked after the first call, where
// the driver would wait for ever for threads that only the parent has.
void require_own_process();
bool is_forked_child();

// Puts back the program's signal handlers, which PoCL's compiler replaces when it starts.
class KeptSignalHandlers {
 public:
  KeptSignalHandlers();
  ~KeptSignalHandlers();
  KeptSignalHandlers(const KeptSignalHandlers&) = delete;
  KeptSignalHandlers& operator=(const KeptSignalHandlers&) = delete;

 private:
  static constexpr int kStandardSignals = 32;
  std::array<struct sigaction, kStandardSignals> before_{};
};

}  // namespace clsift::core
