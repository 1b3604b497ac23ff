// The process around the library: its children, its memory and its home folder.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <clsift/sort.hpp>
#include <fstream>

#include "api/trial.hpp"
#include "support/shell.hpp"
#include "support/skip.hpp"

namespace clsift::test {
namespace {

bool names_fork(clsift_status status) {
  return status == CLSIFT_UNSUPPORTED &&
         std::string(clsift_last_error()).find("fork") != std::string::npos;
}

// Lets the address space grow by only so much, while it lives.
class ScarceMemory {
 public:
  explicit ScarceMemory(rlim_t spare_bytes) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &before_);
    const rlimit scarce{pages * getpagesize() + spare_bytes, before_.rlim_max};
    setrlimit(RLIMIT_AS, &scarce);
  }
  ~ScarceMemory() { setrlimit(RLIMIT_AS, &before_); }
  ScarceMemory(const ScarceMemory&) = delete;
  ScarceMemory& operator=(const ScarceMemory&) = delete;

 private:
  rlimit before_{};
};

const Need kPocl{"PoCL", [](const Target& target) {
                   return target.emulation.empty() &&
                          target.context.device().platform == "Portable Computing Language";
                 }};

}  // namespace

TEST_CASE("a forked child gets an error at once, from every call that would reach the driver") {
  on_each_job([](const Job& job, const Target& target) {
    Trial trial(job, target.context);
    trial.prepare_launch();
    const pid_t child = fork();
    if (child == 0) {
      alarm(20);
      std::size_t count = 0;
      clsift_context* context = nullptr;
      const clsift_context_options named{.struct_size = sizeof named, .device = "0"};
      clsift_plan* plan = nullptr;
      const bool is_refused = names_fork(trial.call()) && names_fork(trial.enqueue()) &&
                              names_fork(job.plan(trial.arguments, &plan)) &&
                              names_fork(clsift_device_count(&count)) &&
                              names_fork(clsift_context_create(&named, &context));
      clsift_plan_destroy(trial.plan.get());
      clsift_context_destroy(target.context.get());
      _exit(is_refused ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
    CHECK(trial.call() == CLSIFT_OK);
  });
}

TEST_CASE("on a CPU, memory that cannot be had is an error and not an abort") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return report_skipped("a build without sanitizers, which reserve address space");
#endif
  on_each_target(kPocl, [](const Target& target) {
    // The workspace is one more copy of the keys.
    std::vector<float> keys(std::size_t{1} << 25, 1);
    const ScarceMemory scarce(32 << 20);
    check_refused([&] { sort(target.context, {.keys = view(keys), .sorted_keys = view(keys)}); },
                  "memory", Status::out_of_memory);
    check_refused([&] { const Buffer buffer(target.context, 128 << 20); }, "memory",
                  Status::out_of_memory);
  });
}

TEST_CASE("with a home folder that cannot be written, the message names PoCL's cache") {
  on_each_target(kPocl, [](const Target&) {
    // Below a file: permissions would not stop a test that runs as root.
    const std::string homeless = "env -u XDG_CACHE_HOME -u POCL_CACHE_DIR HOME=/dev/null/home ";
    const std::string call = "clsift sort in.txt --device portable";
    const Shell shell;
    shell.write("in.txt", "2\n1\n");
    const Outcome outcome = shell.run(homeless + call);
    // Some versions of PoCL fall back on another folder.
    CHECK((outcome.status == 0 || outcome.err.find("POCL_CACHE_DIR") != std::string::npos));
    CHECK(shell.output(homeless + "POCL_CACHE_DIR=cache " + call) == "1\n2\n");
  });
}

}  // namespace clsift::test
