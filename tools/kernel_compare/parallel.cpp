#include "kernel_compare/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace clsift::compare {

std::int64_t host_threads() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallel_for(std::int64_t count, const std::function<void(std::int64_t)>& work) {
  const std::int64_t threads = std::min(count, host_threads());
  const std::int64_t batch = count / (host_threads() * 16) + 1;
  std::atomic<std::int64_t> next = 0;
  const auto take_batches = [&] {
    for (std::int64_t first = 0; (first = next.fetch_add(batch)) < count;) {
      for (std::int64_t i = first; i < std::min(count, first + batch); ++i) work(i);
    }
  };
  std::vector<std::future<void>> workers;
  for (std::int64_t thread = 0; thread < threads; ++thread) {
    workers.push_back(std::async(std::launch::async, take_batches));
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace clsift::compare
