#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

[[noreturn]] void unwritable(int code, const std::string& path) {
  if (code == ENOSPC || code == EDQUOT) system_failure(code, "cannot write " + path);
  bad_input(fmt::format("cannot write {}: {}", path, std::generic_category().message(code)));
}

}  // namespace

OutputFile::OutputFile() : name_("standard output"), descriptor_(::dup(STDOUT_FILENO)) {
  // A closed stream is refused before the work, and also where the result is empty.
  if ((::fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY) {
    system_failure(EBADF, "cannot write " + name_);
  }
}

OutputFile::OutputFile(const std::string& path) : name_(path) {
  struct stat existing {};
  if (::stat(path.c_str(), &existing) != 0) {
    if (errno != ENOENT) unwritable(errno, path);
    create_beside(path);
  } else if (S_ISREG(existing.st_mode)) {
    if (::access(path.c_str(), W_OK) != 0) unwritable(errno, path);
    // A symbolic link stays one, and the file keeps its permissions.
    create_beside(std::filesystem::canonical(path));
    ::fchmod(descriptor_.get(), existing.st_mode & ACCESSPERMS);
  } else {
    descriptor_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (descriptor_.get() < 0) unwritable(errno, path);
  }
}

void OutputFile::create_beside(const std::string& target) {
  target_ = target;
  std::random_device random;
  const std::string name = fmt::format(".clsift-{:08x}{:08x}.part", random(), random());
  hidden_.emplace(std::filesystem::path(target).replace_filename(name));
  descriptor_ = Descriptor(
      ::open(hidden_->path().c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
  if (descriptor_.get() < 0) unwritable(errno, name_);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_.get(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      system_failure(errno, "cannot write " + name_);
    }
  }
}

Memory OutputFile::map(std::size_t bytes) {
  if (hidden_) return map_for_writing(descriptor_.get(), bytes, name_);
  unwritten_ = allocate(bytes);
  return unwritten_;
}

void OutputFile::commit() {
  write(unwritten_.text());
  // Network file systems report a failed write only on closing.
  if (::close(descriptor_.release()) != 0 ||
      (hidden_ && std::rename(hidden_->path().c_str(), target_.c_str()) != 0)) {
    system_failure(errno, "cannot write " + name_);
  }
}

}  // namespace clsift::io
