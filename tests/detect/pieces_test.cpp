// Calls on host memory that don't fit the device at once.
#include <doctest/doctest.h>
#include <sys/mman.h>

#include <memory>

#include "cases.hpp"

namespace clsift::test {
namespace {

constexpr std::size_t kPage = 4096;

// Pages that take no memory until they are written.
std::shared_ptr<void> map_pages(std::size_t bytes, int protection) {
  void* pages =
      mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(pages != MAP_FAILED);
  return {pages, [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace

TEST_CASE("detect refuses too little memory for one piece") {
  const Context& context = targets().front().context;
  const ScopedMemoryLimit scope(context, 4);
  const Array input = Array::of(DType::float32, {1, 2, 3});
  Array count(DType::int64, {1});
  check_refused(
      [&] { detect(context, input.view(), count.view(), {.above = 0, .output = Output::count}); },
      "max_memory is 4");
  CHECK(count.untouched());
}

TEST_CASE("a huge list costs only the entries that get a hit") {
  on_each_target([](const Target& target) {
    // Any access past the first page of this list would be a crash.
    constexpr std::int64_t kCapacity = std::int64_t{1} << 31;
    const auto pages = map_pages(kCapacity * 16, PROT_NONE);
    REQUIRE(mprotect(pages.get(), kPage, PROT_READ | PROT_WRITE) == 0);
    auto* list = static_cast<std::int64_t*>(pages.get());
    std::vector<float> values(25600);
    for (std::size_t i = 7; i < values.size(); i += 100) values[i] = 1;
    const Report report = detect(target.context, view(values), view(list, {kCapacity, 2}),
                                 {.above = 0.5, .below = -1, .output = Output::hits});
    CHECK(report.hits == 256);
    for (std::int64_t hit = 0; hit < 256; ++hit) {
      CHECK(list[2 * hit] == 0);
      CHECK(list[2 * hit + 1] == 100 * hit + 7);
    }
    CHECK(report.device_bytes < 2 * sizeof(float) * values.size());
  });
}

TEST_CASE("detect finds positions past 2^32" * doctest::test_suite("large")) {
  constexpr std::int64_t kLength = (std::int64_t{1} << 32) + 1000;
  const auto pages = map_pages(kLength, PROT_READ | PROT_WRITE);
  auto* values = static_cast<std::uint8_t*>(pages.get());
  values[kLength - 2] = values[kLength - 1] = 9;
  const Context& context = targets().front().context;
  std::array<std::int64_t, 4> result{};
  const auto search = [&](const View& output, const DetectOptions& options) {
    return detect(context, view(values, {kLength}), output, options);
  };
  search(view(result, {1}), {.below = 1, .output = Output::count});
  CHECK(result[0] == kLength - 2);
  search(view(result, {1}), {.above = 0, .output = Output::first});
  CHECK(result[0] == kLength - 2);
  CHECK(search(view(result, {2, 2}), {.above = 0, .output = Output::hits}).hits == 2);
  CHECK(result == std::array<std::int64_t, 4>{0, kLength - 2, 0, kLength - 1});
}

}  // namespace clsift::test
