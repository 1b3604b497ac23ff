// Live data: filters a signal that arrives in blocks, with the result of one call on all of it.
#include <algorithm>
#include <clsift/clsift.hpp>
#include <cmath>
#include <iostream>
#include <span>
#include <utility>
#include <vector>

namespace {

// For a trailing window, so that each output is due as soon as its own sample is there.
class LiveFilter {
 public:
  LiveFilter(clsift::Context context, std::int64_t window)
      : context_(std::move(context)), window_(window) {}

  std::vector<float> push(std::span<const float> block) {
    const std::int64_t held = std::ssize(samples_);
    samples_.insert(samples_.end(), block.begin(), block.end());
    std::vector<float> outputs(samples_.size());
    clsift::filter(context_, clsift::view(samples_), clsift::view(outputs),
                   {.window = window_, .trailing = true});
    // The held samples only fill the first windows; their own outputs have gone out already.
    outputs.erase(outputs.begin(), outputs.begin() + held);
    samples_.erase(samples_.begin(),
                   samples_.end() - std::min<std::int64_t>(window_ - 1, std::ssize(samples_)));
    return outputs;
  }

 private:
  clsift::Context context_;
  std::int64_t window_;
  std::vector<float> samples_;
};

}  // namespace

int main() try {
  constexpr std::int64_t kWindow = 101;
  std::vector<float> signal(5000);
  for (std::size_t i = 0; i < signal.size(); ++i) signal[i] = std::sin(static_cast<float>(i * i));

  const clsift::Context context;
  LiveFilter live(context, kWindow);
  std::vector<float> in_blocks;
  for (std::size_t length = 7; in_blocks.size() < signal.size(); length += 50) {
    const std::span<const float> rest = std::span(signal).subspan(in_blocks.size());
    const std::vector<float> outputs = live.push(rest.first(std::min(length, rest.size())));
    in_blocks.insert(in_blocks.end(), outputs.begin(), outputs.end());
  }

  std::vector<float> at_once(signal.size());
  clsift::filter(context, clsift::view(signal), clsift::view(at_once),
                 {.window = kWindow, .trailing = true});
  std::cout << "the blocks " << (in_blocks == at_once ? "equal" : "differ from") << " one call\n";
} catch (const clsift::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
