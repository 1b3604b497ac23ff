#include "kernel_compare/bench.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "kernel_compare/bench_source.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/timing.hpp"

namespace clsift::compare {
namespace {

using detail::check_opencl;

std::size_t blocks_of(std::size_t bytes) {
  return (bytes + Bench::kBlockBytes - 1) / Bench::kBlockBytes;
}

template <class Value>
Value device_value(const DeviceInfo& device, cl_device_info name) {
  Value value{};
  check_opencl(clGetDeviceInfo(device.id, name, sizeof value, &value, nullptr),
               "describing " + device.name);
  return value;
}

}  // namespace

Bench::Bench(const std::string& device, std::uint64_t threads)
    : context_(ContextOptions{.device = device,
                              .progress = [this](Stage, double) { return may_compile_; },
                              .threads = threads}),
      device_(context_.device()) {
  if (!is_builtin()) program_.emplace(context_, kBenchSource);
}

std::uint64_t Bench::cache_bytes() const {
  return is_builtin() ? 0 : device_value<cl_ulong>(device_, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
}

std::size_t Bench::most_group_size() const {
  return device_value<std::size_t>(device_, CL_DEVICE_MAX_WORK_GROUP_SIZE);
}

double Bench::copy_bytes_per_second() {
  if (copy_bytes_per_second_ > 0) return copy_bytes_per_second_;
  const std::size_t bytes = std::bit_floor(
      std::min<std::uint64_t>({device_.kind == DeviceKind::cpu ? 64U << 20 : 256U << 20,
                               device_.max_allocation_bytes, device_.memory_bytes / 8}));
  const Storage source = scratch(0, bytes);
  const Storage target = scratch(1, bytes);
  const auto rate_of = [&](const std::function<void()>& launch) {
    time(launch);
    const int launches = launches_for(time(launch));
    std::vector<double> seconds(5);
    for (double& repeat : seconds) repeat = time(launch, launches);
    return 2.0 * static_cast<double>(bytes) / summarize(seconds).median;
  };
  if (is_builtin()) {
    const auto parts = static_cast<std::int64_t>(device_.compute_units);
    const std::size_t part = bytes / parts;
    return copy_bytes_per_second_ = rate_of([&] {
             parallel_for(parts, [&](std::int64_t i) {
               std::copy_n(source.on_host() + i * part, part, target.on_host() + i * part);
             });
           });
  }
  const Kernel copy = kernel("copy");
  copy.set_arguments(source.buffer(), target.buffer());
  const std::size_t group_size = std::bit_floor(std::min<std::size_t>(256, most_group_size()));
  const double by_kernel = rate_of([&] { copy.enqueue(bytes / sizeof(cl_uint4), group_size); });
  const double by_driver = rate_of([&] {
    check_opencl(clEnqueueCopyBuffer(context_.queue(), source.buffer(), target.buffer(), 0, 0,
                                     bytes, 0, nullptr, nullptr),
                 "copying a buffer");
  });
  return copy_bytes_per_second_ = std::max(by_kernel, by_driver);
}

Storage Bench::uploaded(const HostArray& array) {
  std::erase_if(uploads_, [](const Upload& upload) { return upload.memory.expired(); });
  const std::size_t bytes = span_bytes(array.layout);
  for (const Upload& upload : uploads_) {
    if (upload.memory.lock() == array.memory && upload.storage.size() >= bytes)
      return upload.storage;
  }
  Storage storage(context_, bytes);
  storage.write(array.memory.get(), bytes);
  uploads_.push_back({array.memory, storage});
  return storage;
}

Storage Bench::scratch(std::size_t slot, std::size_t bytes) {
  const auto known = scratch_.find(slot);
  if (known != scratch_.end() && known->second.size() >= bytes) return known->second;
  scratch_.erase(slot);
  Storage storage(context_, blocks_of(bytes) * kBlockBytes);
  // Drivers allocate at the first use, so this is where too much memory fails.
  poison(storage, bytes, 1);
  finish();
  return scratch_.emplace(slot, storage).first->second;
}

void* Bench::host_scratch(std::size_t slot, std::size_t bytes) {
  io::Memory& memory = host_scratch_[slot];
  if (memory.size() < bytes) memory = io::reserve(bytes);
  return memory.data();
}

void Bench::poison(const Storage& storage, std::size_t bytes, std::uint8_t value) const {
  const auto fill = [&](auto pattern, std::size_t begin, std::size_t end) {
    if (begin == end) return;
    if (is_builtin())
      return std::fill(storage.on_host() + begin, storage.on_host() + end,
                       static_cast<std::uint8_t>(pattern));
    check_opencl(clEnqueueFillBuffer(context_.queue(), storage.buffer(), &pattern, sizeof pattern,
                                     begin, end - begin, 0, nullptr, nullptr),
                 "filling a buffer of " + std::to_string(bytes) + " bytes");
  };
  const std::size_t whole_words = bytes / 4 * 4;
  fill(cl_uint{value} * 0x01010101U, 0, whole_words);
  fill(value, whole_words, bytes);
  fill(cl_uchar{0}, bytes, blocks_of(bytes) * kBlockBytes);
}

std::vector<std::uint64_t> Bench::fingerprint(const Storage& storage, std::size_t bytes) const {
  std::vector<std::uint64_t> hashes(blocks_of(bytes));
  if (is_builtin()) {
    const auto* block = reinterpret_cast<const char*>(storage.on_host());
    for (std::size_t i = 0; i < hashes.size(); ++i)
      hashes[i] = std::hash<std::string_view>()({block + i * kBlockBytes, kBlockBytes});
    return hashes;
  }
  const Buffer results(context_, hashes.size() * sizeof(cl_ulong));
  const Kernel hasher = kernel("fingerprint");
  hasher.set_arguments(storage.buffer(), cl_ulong{kBlockBytes / sizeof(cl_ulong8)}, results.get());
  // One fixed group size, since some drivers compile a kernel again for each.
  hasher.enqueue(hashes.size(), 1);
  results.read(hashes);
  return hashes;
}

std::vector<std::uint64_t> Bench::gather(const Storage& storage, DType dtype,
                                         const std::vector<std::int64_t>& offsets) const {
  if (is_builtin()) return bits_at(storage.on_host(), dtype, offsets);
  std::vector<std::uint64_t> bits(offsets.size());
  const Buffer list(context_, bits.size() * sizeof(cl_ulong));
  list.write(offsets);
  const Kernel gatherer = kernel("gather");
  gatherer.set_arguments(storage.buffer(), cl_ulong{size_of(dtype)}, list.get());
  gatherer.enqueue(bits.size(), 1);
  list.read(bits);
  return bits;
}

double Bench::time(const std::function<void()>& launch, int launches) const {
  finish();
  const Stopwatch stopwatch;
  for (int i = 0; i < launches; ++i) launch();
  finish();
  return stopwatch.seconds() / launches;
}

int Bench::launches_for(double seconds) {
  constexpr double kLeastSeconds = 0.003;
  return 1 + static_cast<int>(std::min(kLeastSeconds / seconds, 100.0));
}

void Bench::finish() const {
  if (!is_builtin()) check_opencl(clFinish(context_.queue()), "running a launch");
}

}  // namespace clsift::compare
