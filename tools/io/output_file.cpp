#include "io/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>
#include <vector>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> replaced_files;

[[noreturn]] void unwritable(int code, const std::string& path) {
  const bool is_full = code == ENOSPC || system::is_over_quota(code);
  if (is_full) system_failure(code, "cannot write " + path);
  bad_input(fmt::format("cannot write {}: {}", path, std::generic_category().message(code)));
}

}  // namespace

std::string hidden_name() {
  std::random_device random;
  return fmt::format(".clsift-{:08x}{:08x}.part", random(), random());
}

OutputFile::OutputFile() : name_("standard output"), descriptor_(::dup(system::kStandardOutput)) {
  // A closed stream is refused before the work, and also where the result is empty.
  if (!system::can_write(descriptor_.get())) system_failure(EBADF, "cannot write " + name_);
}

OutputFile::OutputFile(const std::string& path) : name_(path) {
  std::error_code unknown;
  const fs::file_status existing = fs::status(system::path_of(path), unknown);
  if (existing.type() == fs::file_type::not_found) {
    create_beside(system::path_of(path));
  } else if (fs::is_regular_file(existing)) {
    if (!system::may_write(path)) unwritable(errno, path);
    // A symbolic link stays one, and the file keeps its permissions.
    create_beside(replaced_files.emplace_back(fs::canonical(system::path_of(path))));
    fs::permissions(hidden_, existing.permissions() & fs::perms::all, unknown);
  } else {
    descriptor_ = system::open_for_writing(path);
    if (descriptor_.get() < 0) unwritable(errno, path);
  }
}

bool OutputFile::will_replace(const std::string& path) {
  std::error_code unknown;
  return std::ranges::count(replaced_files, fs::canonical(system::path_of(path), unknown)) > 0;
}

void OutputFile::create_beside(const fs::path& target) {
  target_ = target;
  hidden_ = fs::path(target).replace_filename(hidden_name());
  system::Draft draft = system::open_draft(system::text_of(hidden_));
  if (draft.file.get() < 0) unwritable(errno, name_);
  descriptor_ = std::move(draft.file);
  remover_ = std::move(draft.remover);
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t kMostAtOnce = 1 << 30;
  while (!bytes.empty()) {
    const auto count = ::write(descriptor_.get(), bytes.data(),
                               static_cast<unsigned>(std::min(bytes.size(), kMostAtOnce)));
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      system_failure(errno, "cannot write " + name_);
    }
  }
}

void OutputFile::write_text(std::string_view text) {
  is_terminal() ? write(printable(text)) : write(text);
}

Memory OutputFile::map(std::size_t bytes) {
  if (!hidden_.empty()) return map_for_writing(descriptor_.get(), bytes, name_);
  unwritten_ = allocate(bytes);
  return unwritten_;
}

void OutputFile::commit() {
  write(unwritten_.text());
  // Network file systems report a failed write only on closing.
  if ((!hidden_.empty() && !system::keep_draft(descriptor_.get())) ||
      ::close(descriptor_.release()) != 0)
    system_failure(errno, "cannot write " + name_);
  std::error_code error;
  if (!hidden_.empty()) fs::rename(hidden_, target_, error);
  if (error) throw std::system_error(error, "cannot write " + name_);
}

}  // namespace clsift::io
