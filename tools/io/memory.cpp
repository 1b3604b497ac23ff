#include "io/memory.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "io/errors.hpp"
#include "io/output_file.hpp"
#include "io/system.hpp"

namespace clsift::io {
namespace {

constexpr std::size_t kMostScratchInRam = std::size_t{1} << 30;

// Windows deletes a nameless file with its last handle, even if it is mapped. So the file comes
// first, and is closed only after it is unmapped.
struct ScratchFile {
  Descriptor file;
  Memory mapping;
};

Memory map(int descriptor, std::size_t bytes, bool writable, const std::string& name) {
  if (bytes == 0) return {};
  std::shared_ptr<char> start = system::map(descriptor, bytes, writable, name);
  if (!start) system_failure(errno, fmt::format("cannot map {} bytes of {}", bytes, name));
  return {std::move(start), bytes};
}

[[noreturn]] void unreadable(int code, const std::string& path) {
  bad_input(fmt::format("cannot read {}: {}", path, std::generic_category().message(code)));
}

Memory read_to_end(int descriptor, const std::string& path) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (const auto count = ::read(descriptor, block.data(), unsigned{sizeof block})) {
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
  const Descriptor file =
      is_stdin ? Descriptor(::dup(system::kStandardInput)) : system::open_for_reading(path);
  if (file.get() < 0) unreadable(errno, path);
  const std::size_t bytes = system::mappable_bytes(file.get());
  if (bytes == 0 || (!system::kCanReplaceMappedFile && OutputFile::will_replace(path)))
    return read_to_end(file.get(), path);
  return map(file.get(), bytes, false, is_stdin ? "standard input" : path);
}

Memory map_for_writing(int descriptor, std::size_t bytes, const std::string& name) {
  if (bytes == 0) return {};
  if (const int code = system::claim_space(descriptor, bytes)) {
    system_failure(code, fmt::format("cannot write {} bytes to {}", bytes, name));
  }
  return map(descriptor, bytes, true, name);
}

Memory reserve(std::size_t bytes) { return map(-1, bytes, true, "host memory"); }

Memory allocate(std::size_t bytes) {
  if (bytes <= kMostScratchInRam) return reserve(bytes);
  const std::string folder = system::text_of(std::filesystem::temp_directory_path());
  const std::string name = fmt::format("a scratch file in {} (TMPDIR)", folder);
  const auto scratch = std::make_shared<ScratchFile>();
  scratch->file = system::open_nameless(folder + "/" + hidden_name());
  if (scratch->file.get() < 0) system_failure(errno, "cannot create " + name);
  scratch->mapping = map_for_writing(scratch->file.get(), bytes, name);
  return {{scratch, scratch->mapping.data()}, bytes};
}

}  // namespace clsift::io
