// Host arrays in C++: takes the drift out of twelve signals, and finds the pulse hidden in one.
#include <clsift/clsift.hpp>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

constexpr std::size_t kSamples = 4000;
constexpr std::size_t kChannels = 12;
constexpr std::size_t kPulseChannel = 7;

// [sample][channel]: a ripple on a drift that is much higher than the pulse.
std::vector<float> record() {
  std::vector<float> signal(kSamples * kChannels);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const auto time = static_cast<float>(i) / kChannels;
    signal[i] = 0.01F * time + std::sin(time);
  }
  signal[1234 * kChannels + kPulseChannel] += 10;
  return signal;
}

}  // namespace

int main() try {
  const std::vector<float> signal = record();
  const clsift::Context context;

  std::vector<float> residual(signal.size());
  clsift::filter(
      context, clsift::view(signal, {kSamples, kChannels}),
      clsift::view(residual, {kSamples, kChannels}),
      {.window = 208, .statistic = clsift::TrimmedMean{0.25}, .axis = 0, .residual = true});

  std::vector<std::int64_t> first(kChannels);
  clsift::detect(context, clsift::view(residual, {kSamples, kChannels}), clsift::view(first),
                 {.above = 5.0, .output = clsift::Output::first, .axis = 0});

  for (std::size_t channel = 0; channel < kChannels; ++channel) {
    if (first[channel] < 0) continue;
    std::cout << "channel " << channel << " has a pulse at sample " << first[channel] << '\n';
  }
} catch (const clsift::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
