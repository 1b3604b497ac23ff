// No fault of the disk cache is an error, or gives a wrong program: at worst it costs a compile.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <clsift/filter.hpp>
#include <csignal>
#include <filesystem>

#include "runtime/files.hpp"
#include "runtime/programs/disk_cache.hpp"
#include "support/folder.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

namespace fs = std::filesystem;
using core::DiskCache;

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> files;
  for (const auto& file : fs::directory_iterator(folder)) files.push_back(file.path());
  return files;
}

// Filters in a new context, as a new process would, and returns how many programs it compiled.
int compiles_of_a_run(const std::string& cache_dir) {
  int compiles = 0;
  const Context context =
      targets().front().new_context({.cache_dir = cache_dir, .progress = [&](Stage stage, double) {
                                       compiles += stage == Stage::compiling ? 1 : 0;
                                       return true;
                                     }});
  const std::vector<float> signal{1, 9, 2};
  std::vector<float> medians(3);
  filter(context, view(signal), view(medians), {.window = 3, .variant = "insertion"});
  CHECK(medians == std::vector<float>{1, 2, 2});
  return compiles;
}

// Returns the process, whose exit status is 0 if `body` gives true.
pid_t start_process(const std::function<bool()>& body) {
  const pid_t process = fork();
  if (process == 0) _exit(body() ? 0 : 1);
  return process;
}

bool succeeds(pid_t process) {
  int status = -1;
  return waitpid(process, &status, 0) == process && status == 0;
}

}  // namespace

TEST_CASE("a damaged or foreign cache file costs one compile, and is then replaced") {
  const Folder folder;
  const std::string cache = folder.path("cache");
  REQUIRE(compiles_of_a_run(cache) > 0);
  CHECK(compiles_of_a_run(cache) == 0);

  const std::string path = files_in(cache).front();
  const std::string good = core::read_file(path).value();
  const std::size_t key_begin = good.find('\n') + 1;
  const std::string key = good.substr(key_begin, good.find('\0') - key_begin);
  const std::string binary = DiskCache(cache).load(key).value();
  CHECK(key.find(targets().front().context.device().driver_version) != std::string::npos);

  const std::vector<std::function<void()>> faults{
      [&] { core::replace_file(path, good.substr(0, good.size() - 100)); },
      [&] { core::replace_file(path, std::string(good).replace(good.size() - 100, 4, "JUNK")); },
      [&] { DiskCache(cache).store(key, "a sound file, with a binary that the driver refuses"); },
      [&] {
        DiskCache(folder.path("other")).store("Another driver\n" + key, binary);
        fs::rename(files_in(folder.path("other")).front(), path);
      },
  };
  for (std::size_t fault = 0; fault < faults.size(); ++fault) {
    CAPTURE(fault);
    faults[fault]();
    CHECK(compiles_of_a_run(cache) == 1);
    CHECK(compiles_of_a_run(cache) == 0);
  }
}

TEST_CASE("a cache file that is cut anywhere, or has any byte changed, is not loaded") {
  const Folder folder;
  const DiskCache cache(folder.path("cache"));
  cache.store("key", "binary");
  const std::string path = files_in(folder.path("cache")).front();
  const std::string good = core::read_file(path).value();
  REQUIRE(cache.load("key") == "binary");
  for (std::size_t i = 0; i < good.size(); ++i) {
    CAPTURE(i);
    core::replace_file(path, good.substr(0, i));
    CHECK(!cache.load("key"));
    std::string garbled = good;
    garbled[i] ^= 1;
    core::replace_file(path, garbled);
    CHECK(!cache.load("key"));
  }
}

TEST_CASE("a cache that cannot be written is no error") {
  const Folder folder;
  // Below a file: permissions would not stop a test that runs as root.
  core::replace_file(folder.path("file"), "");
  CHECK(compiles_of_a_run(folder.path("file/cache")) > 0);
}

TEST_CASE("on a full disk, a store leaves the old file and no draft") {
  const Folder folder;
  const DiskCache cache(folder.path("cache"));
  cache.store("key", "old");
  CHECK(succeeds(start_process([&] {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit room{1000, 1000};
    if (setrlimit(RLIMIT_FSIZE, &room) != 0) return false;
    cache.store("key", std::string(5000, 'x'));
    return true;
  })));
  CHECK(cache.load("key") == "old");
  CHECK(files_in(folder.path("cache")).size() == 1);
}

TEST_CASE("processes that race for one cache file only ever read a whole one") {
  const Folder folder;
  const DiskCache cache(folder.path("cache"));
  std::vector<pid_t> processes;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    processes.push_back(start_process([&] {
      for (int round = 0; round < 50; ++round) {
        cache.store("key", std::string(100000 + letter, letter));
        const std::string read = cache.load("key").value_or("?");
        if (read != std::string(100000 + read[0], read[0])) return false;
      }
      return true;
    }));
  }
  for (const pid_t process : processes) CHECK(succeeds(process));
  CHECK(files_in(folder.path("cache")).size() == 1);
}

TEST_CASE("over its size cap, the cache drops what was used longest ago, and only its own files") {
  const Folder folder;
  const DiskCache cache(folder.path("cache"), 2500);
  const std::string binary(1000, 'x');
  core::replace_file(folder.path("cache/notes.txt"), std::string(5000, 'n'));
  cache.store("used", binary);
  cache.store("unused", binary);
  for (const std::string& file : files_in(folder.path("cache"))) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  }
  CHECK(cache.load("used"));
  cache.store("new", binary);
  CHECK(cache.load("used"));
  CHECK(cache.load("new"));
  CHECK(!cache.load("unused"));
  CHECK(fs::exists(folder.path("cache/notes.txt")));
}

}  // namespace clsift::test
