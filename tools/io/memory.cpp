#include "io/memory.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "io/descriptor.hpp"
#include "io/errors.hpp"
#include "io/mapping_watch.hpp"

namespace clsift::io {
namespace {

constexpr std::size_t kMostScratchInRam = std::size_t{1} << 30;

Memory map(int descriptor, std::size_t bytes, int protection, int flags, const std::string& name) {
  if (bytes == 0) return {};
  void* start = ::mmap(nullptr, bytes, protection, flags, descriptor, 0);
  if (start == MAP_FAILED) {
    system_failure(errno, fmt::format("cannot map {} bytes of {}", bytes, name));
  }
  return {{static_cast<char*>(start), [bytes](char* data) { ::munmap(data, bytes); }}, bytes};
}

Memory map_file(int descriptor, std::size_t bytes, int protection, int flags,
                const std::string& name) {
  struct Watched {
    Watched(Memory mapped, int file, const std::string& file_name)
        : memory(std::move(mapped)), watch(memory.data(), memory.size(), file, file_name) {}
    Memory memory;
    MappingWatch watch;
  };
  const auto owner =
      std::make_shared<Watched>(map(descriptor, bytes, protection, flags, name), descriptor, name);
  return {{owner, owner->memory.data()}, bytes};
}

[[noreturn]] void unreadable(int code, const std::string& path) {
  bad_input(fmt::format("cannot read {}: {}", path, std::generic_category().message(code)));
}

Memory read_to_end(int descriptor, const std::string& path) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (const ssize_t count = ::read(descriptor, block.data(), block.size())) {
    if (count > 0) {
      bytes.append(block.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      unreadable(errno, path);
    }
  }
  return Memory(std::move(bytes));
}

}  // namespace

Memory::Memory(std::string bytes) : size_(bytes.size()) {
  const auto owner = std::make_shared<std::string>(std::move(bytes));
  data_ = {owner, owner->data()};
}

Memory load_file(const std::string& path) {
  const bool is_stdin = path == "-" || path == "/dev/stdin";
  const Descriptor file(is_stdin ? ::dup(STDIN_FILENO)
                                 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) unreadable(errno, path);
  const bool mappable =
      S_ISREG(status.st_mode) && status.st_size > 0 && ::lseek(file.get(), 0, SEEK_CUR) == 0;
  if (!mappable) return read_to_end(file.get(), path);
  return map_file(file.get(), static_cast<std::size_t>(status.st_size), PROT_READ, MAP_PRIVATE,
                  is_stdin ? "standard input" : path);
}

Memory map_for_writing(int descriptor, std::size_t bytes, const std::string& name) {
  if (bytes == 0) return {};
  if (const int code = ::posix_fallocate(descriptor, 0, static_cast<off_t>(bytes))) {
    system_failure(code, fmt::format("cannot write {} bytes to {}", bytes, name));
  }
  return map_file(descriptor, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, name);
}

Memory reserve(std::size_t bytes) {
  return map(-1, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
             "host memory");
}

Memory allocate(std::size_t bytes) {
  if (bytes <= kMostScratchInRam) return reserve(bytes);
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const std::string name = fmt::format("a scratch file in {} (TMPDIR)", folder.string());
  std::string path = folder / "clsift-XXXXXX";
  const Descriptor file(::mkostemp(path.data(), O_CLOEXEC));
  if (file.get() < 0) system_failure(errno, "cannot create " + name);
  ::unlink(path.c_str());
  return map_for_writing(file.get(), bytes, name);
}

}  // namespace clsift::io
