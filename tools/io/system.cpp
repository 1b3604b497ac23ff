#include "io/system.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "io/errors.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "io/posix/fatal_signals.hpp"
#include "io/posix/mapping_watch.hpp"
#include "io/posix/pending_removal.hpp"
#endif

namespace clsift::io::system {

template <class Real>
std::from_chars_result from_chars_by_strtod(const char* first, const char* last, Real& value) {
  // It would take hexadecimal, and skip blanks and a plus.
  std::string text(first, last);
  text.resize(text.find_first_of("+ \t\n\v\f\r") == 0
                  ? 0
                  : std::min(text.find_first_of("xX"), text.size()));
  char* end = nullptr;
  errno = 0;
  const auto real =
      static_cast<Real>(sizeof(Real) == sizeof(float) ? std::strtof(text.c_str(), &end)
                                                      : std::strtod(text.c_str(), &end));
  if (end == text.c_str()) return {first, std::errc::invalid_argument};
  const bool fits = errno != ERANGE || (real != 0 && std::isfinite(real));
  if (fits) value = real;
  return {first + (end - text.c_str()), fits ? std::errc{} : std::errc::result_out_of_range};
}

template std::from_chars_result from_chars_by_strtod(const char*, const char*, float&);
template std::from_chars_result from_chars_by_strtod(const char*, const char*, double&);

#ifdef _WIN32

namespace {

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

int last_errno() {
  const auto condition =
      std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  return errno = condition.category() == std::generic_category() ? condition.value() : EIO;
}

// Unlike _wopen, it lets the file be renamed while it is mapped.
Descriptor open(const std::string& path, DWORD access, DWORD disposition) {
  HANDLE file = CreateFileW(path_of(path).c_str(), access,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file != INVALID_HANDLE_VALUE)
    return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY));
  const int code = last_errno();
  std::error_code unknown;
  errno = std::filesystem::is_directory(path_of(path), unknown) ? EISDIR : code;
  return Descriptor();
}

// The system does it, even if the program is killed.
bool delete_on_close(int descriptor, bool deletes) {
  FILE_DISPOSITION_INFO disposition = {deletes};
  return SetFileInformationByHandle(handle_of(descriptor), FileDispositionInfo, &disposition,
                                    sizeof disposition) != 0 ||
         last_errno() == 0;
}

}  // namespace

std::vector<std::string> start_program(const char*, int, char**) {
  for (const int stream : {kStandardInput, kStandardOutput}) _setmode(stream, _O_BINARY);
  // For the progress bar.
  if (DWORD mode = 0; GetConsoleMode(handle_of(kStandardError), &mode) != 0)
    SetConsoleMode(handle_of(kStandardError), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  // The words of main are in a code page, which lacks most letters.
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(text_of(wide.get()[i]));
  return words;
}

Descriptor open_for_reading(const std::string& path) {
  return open(path, GENERIC_READ, OPEN_EXISTING);
}
Descriptor open_for_writing(const std::string& path) {
  return open(path, GENERIC_WRITE, OPEN_EXISTING);
}

Descriptor open_nameless(const std::string& path) {
  Descriptor file = open(path, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW);
  if (file.get() >= 0) delete_on_close(file.get(), true);
  return file;
}

Draft open_draft(const std::string& path) {
  const auto remove = [draft = path_of(path)](void*) { DeleteFileW(draft.c_str()); };
  return {open_nameless(path), {nullptr, remove}};
}

bool keep_draft(int descriptor) { return delete_on_close(descriptor, false); }

bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

std::size_t terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return GetConsoleScreenBufferInfo(handle_of(kStandardError), &screen) != 0 ? screen.dwSize.X : 0;
}

bool can_write(int descriptor) { return descriptor >= 0; }
bool may_write(const std::string& path) { return open_for_writing(path).get() >= 0; }
bool is_over_quota(int) { return false; }

std::size_t mappable_bytes(int descriptor) {
  const bool is_mappable =
      GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK && _telli64(descriptor) == 0;
  return is_mappable ? static_cast<std::size_t>(_filelengthi64(descriptor)) : 0;
}

int claim_space(int descriptor, std::size_t bytes) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
  return SetFileInformationByHandle(handle_of(descriptor), FileEndOfFileInfo, &end, sizeof end) != 0
             ? 0
             : last_errno();
}

std::shared_ptr<char> map(int descriptor, std::size_t bytes, bool writable, const std::string&) {
  HANDLE section = CreateFileMappingW(descriptor < 0 ? INVALID_HANDLE_VALUE : handle_of(descriptor),
                                      nullptr, writable ? PAGE_READWRITE : PAGE_READONLY,
                                      static_cast<DWORD>(std::uint64_t{bytes} >> 32),
                                      static_cast<DWORD>(bytes), nullptr);
  void* start = section != nullptr
                    ? MapViewOfFile(section, writable ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, bytes)
                    : nullptr;
  if (start == nullptr) last_errno();
  if (section != nullptr) CloseHandle(section);
  return start != nullptr ? std::shared_ptr<char>(static_cast<char*>(start), UnmapViewOfFile)
                          : nullptr;
}

// Windows lets nobody cut a mapped file.
void check_mappings() {}

#else

namespace {

Descriptor open(const std::string& path, int flags) {
  constexpr mode_t kAsTheMaskAllows = 0666;
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, kAsTheMaskAllows));
}

// Keeps files from taking the numbers of closed streams, and with them the program's messages. A
// closed input or output still fails when it is used; messages to a closed error stream are
// dropped.
void occupy_closed_streams() {
#ifdef O_PATH
  constexpr int kUnreadable = O_PATH;
#else
  constexpr int kUnreadable = O_RDONLY;
#endif
  for (const int stream : {kStandardInput, kStandardOutput, kStandardError}) {
    if (::fcntl(stream, F_GETFD) >= 0) continue;
    // open takes the lowest free number. A folder is of no use even if reopened as /dev/stdout.
    const int opened =
        stream == kStandardError ? ::open("/dev/null", O_WRONLY) : ::open("/", kUnreadable);
    if (opened < 0) system_failure(errno, "cannot replace a closed standard stream");
  }
}

}  // namespace

std::vector<std::string> start_program(const char* error_prefix, int count, char** words) {
  occupy_closed_streams();
  handle_fatal_signals(error_prefix);
  return {words + 1, words + count};
}

Descriptor open_for_reading(const std::string& path) { return open(path, O_RDONLY); }
Descriptor open_for_writing(const std::string& path) { return open(path, O_WRONLY); }

Descriptor open_nameless(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.get() >= 0) ::unlink(path.c_str());
  return file;
}

Draft open_draft(const std::string& path) {
  auto remover = std::make_shared<PendingRemoval>(path);
  return {open(path, O_RDWR | O_CREAT | O_EXCL), std::move(remover)};
}

bool keep_draft(int) { return true; }

bool is_terminal(int descriptor) { return ::isatty(descriptor) != 0; }

std::size_t terminal_columns() {
  winsize size{};
  ::ioctl(kStandardError, TIOCGWINSZ, &size);
  return size.ws_col;
}

bool can_write(int descriptor) { return (::fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY; }
bool may_write(const std::string& path) { return ::access(path.c_str(), W_OK) == 0; }
bool is_over_quota(int code) { return code == EDQUOT; }

std::size_t mappable_bytes(int descriptor) {
  struct stat status {};
  const bool is_mappable = ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                           ::lseek(descriptor, 0, SEEK_CUR) == 0;
  return is_mappable ? static_cast<std::size_t>(status.st_size) : 0;
}

int claim_space(int descriptor, std::size_t bytes) {
  const auto length = static_cast<off_t>(bytes);
#ifdef __APPLE__
  fstore_t store = {F_ALLOCATEALL, F_PEOFPOSMODE, 0, length, 0};
  if (::fcntl(descriptor, F_PREALLOCATE, &store) != 0 && errno == ENOSPC) return ENOSPC;
  return ::ftruncate(descriptor, length) == 0 ? 0 : errno;
#else
  return ::posix_fallocate(descriptor, 0, length);
#endif
}

std::shared_ptr<char> map(int descriptor, std::size_t bytes, bool writable,
                          const std::string& name) {
  const int flags = descriptor < 0 ? MAP_PRIVATE | MAP_ANON | MAP_NORESERVE
                    : writable     ? MAP_SHARED
                                   : MAP_PRIVATE;
  void* start =
      ::mmap(nullptr, bytes, writable ? PROT_READ | PROT_WRITE : PROT_READ, flags, descriptor, 0);
  if (start == MAP_FAILED) return nullptr;
  std::shared_ptr<char> memory(static_cast<char*>(start),
                               [bytes](char* data) { ::munmap(data, bytes); });
  if (descriptor < 0) return memory;
  struct Watched {
    Watched(std::shared_ptr<char> mapped, std::size_t size, int file, const std::string& file_name)
        : memory(std::move(mapped)), watch(memory.get(), size, file, file_name) {}
    std::shared_ptr<char> memory;
    MappingWatch watch;
  };
  return {std::make_shared<Watched>(memory, bytes, descriptor, name), memory.get()};
}

void check_mappings() { MappingWatch::check_all(); }

#endif

}  // namespace clsift::io::system
