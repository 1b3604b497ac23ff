// A program's signal handlers must outlast the start of the driver, and its compiling.
#include <array>
#include <clsift/clsift.hpp>
#include <csignal>
#include <cstdio>
#include <vector>

namespace {

constexpr std::array kSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGBUS,
                              SIGUSR1, SIGUSR2, SIGTERM, SIGXCPU, SIGXFSZ};

void handler(int /*signal*/) {}

}  // namespace

int main() {
  for (const int signal : kSignals) std::signal(signal, handler);
  int replaced = 0;
  for (std::size_t device = 0; device < clsift::devices().size(); ++device) {
    if (!clsift::devices()[device].problem.empty()) continue;
    const clsift::Context context({.device = std::to_string(device), .cache_dir = ""});
    std::vector<float> keys{3, 1, 2};
    clsift::sort(context, {.keys = clsift::view(keys), .sorted_keys = clsift::view(keys)});
    for (const int signal : kSignals) {
      if (std::signal(signal, handler) == handler) continue;
      std::printf("the handler of signal %d was replaced\n", signal);
      ++replaced;
    }
  }
  return replaced;
}
