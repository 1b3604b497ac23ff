// A sliding median of 1 GiB from host memory to host memory: the library's call, beside a plain
// write, the same kernel and a plain read. Prints lines of a label, a tab and seconds.
#include <algorithm>
#include <array>
#include <chrono>
#include <clsift/clsift.hpp>
#include <functional>
#include <iostream>
#include <random>
#include <vector>

namespace {

void report(const char* label, const std::function<void()>& work) {
  work();
  std::array<double, 3> seconds{};
  for (double& each : seconds) {
    const auto start = std::chrono::steady_clock::now();
    work();
    each = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(seconds.begin(), seconds.end());
  std::cout << label << '\t' << seconds[1] << '\n';
}

}  // namespace

int main() try {
  const clsift::Context context;
  const clsift::Layout layout(clsift::DType::float32, {16384, 16384});
  const clsift::FilterOptions options{.window = 31};

  std::vector<float> signals(static_cast<std::size_t>(layout.size()));
  std::minstd_rand random;
  for (float& sample : signals) sample = static_cast<float>(random());

  std::vector<float> by_call(signals.size());
  report("host call", [&] {
    clsift::filter(context, {signals.data(), layout}, {by_call.data(), layout}, options);
  });

  std::vector<float> by_hand(signals.size());
  const clsift::FilterPlan plan(context, layout, options);
  const clsift::Buffer input(context, layout.bytes());
  const clsift::Buffer output(context, layout.bytes());
  const clsift::Buffer workspace(context, plan.workspace_bytes());
  report("plain write, kernel, read", [&] {
    input.write(signals);
    plan.enqueue(context.queue(), input, output, workspace);
    output.read(by_hand);
  });

  if (by_call != by_hand) throw std::runtime_error("the two ways gave different results");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
