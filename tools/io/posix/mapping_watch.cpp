#include "io/posix/mapping_watch.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "io/descriptor.hpp"
#include "io/errors.hpp"

namespace clsift::io {

struct MappingWatch::Record {
  std::uintptr_t start{};
  std::atomic<std::size_t> bytes{};  // 0 once the mapping is gone.
  Descriptor file;
  std::string if_cut;
  std::string if_failed;
  Record* older{};

  [[nodiscard]] bool is_cut() const {
    struct stat status {};
    return ::fstat(file.get(), &status) == 0 && std::cmp_less(status.st_size, bytes.load());
  }
};

namespace {

// Records are never freed, because a signal handler may take no lock.
std::atomic<MappingWatch::Record*> newest;

}  // namespace

MappingWatch::MappingWatch(const void* start, std::size_t bytes, int descriptor,
                           const std::string& name) {
  Descriptor file(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  if (file.get() < 0) system_failure(errno, "cannot keep " + name + " open");
  record_ = new Record{reinterpret_cast<std::uintptr_t>(start), bytes, std::move(file),
                       name + " was cut short while it was in use",
                       name + " was rewritten, or its disk failed, while it was in use"};
  while (!newest.compare_exchange_weak(record_->older, record_)) {
  }
}

MappingWatch::~MappingWatch() {
  record_->bytes = 0;
  record_->file = Descriptor();
}

const char* MappingWatch::explain(const void* address) {
  for (const Record* record = newest; record != nullptr; record = record->older) {
    if (reinterpret_cast<std::uintptr_t>(address) - record->start < record->bytes) {
      return (record->is_cut() ? record->if_cut : record->if_failed).c_str();
    }
  }
  return nullptr;
}

void MappingWatch::check_all() {
  for (const Record* record = newest; record != nullptr; record = record->older) {
    if (record->is_cut()) throw std::runtime_error(record->if_cut);
  }
}

}  // namespace clsift::io
