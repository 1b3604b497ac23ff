#include "support/system.hpp"

#include <cstdlib>

#include "runtime/environment.hpp"

#ifdef __linux__
#include <pthread.h>
#endif

namespace clsift::test {

void set_environment(const char* name, const std::string& value) {
#ifdef _WIN32
  _putenv_s(name, value.c_str());
#else
  setenv(name, value.c_str(), 1);
#endif
}

#ifdef __linux__
// Every kernel must run in the stack that macOS gives a thread, so a driver's threads get no more.
// The wide guard keeps a large frame from jumping over it.
// A CPU that poses as a GPU keeps a whole work-group's registers there, and a long
// differential run draws kernels that need more.
const int small_stacks = [] {
  const bool has_random_tunings = !core::environment("CLSIFT_DIFFERENTIAL_SECONDS").empty() ||
                                  !core::environment("CLSIFT_DIFFERENTIAL_JOB").empty();
  if (has_random_tunings && core::environment("CLSIFT_TEST_TARGETS") != "cpu") return 0;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
#ifndef __SANITIZE_THREAD__  // It keeps more than that on each stack itself.
  pthread_attr_setstacksize(&attributes, 512 << 10);
#endif
  pthread_attr_setguardsize(&attributes, 4 << 20);
  return pthread_setattr_default_np(&attributes);
}();

bool has_set_stacks() { return small_stacks == 0; }
#else
bool has_set_stacks() { return true; }
#endif

}  // namespace clsift::test
