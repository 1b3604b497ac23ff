#include "terminal/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "io/system.hpp"

namespace clsift::terminal {
namespace {

using namespace std::chrono_literals;

constexpr int kBarCells = 24;

// The last column stays free, so that the line never wraps.
std::size_t usable_columns() {
  const std::size_t columns = io::system::terminal_columns();
  return columns > 0 ? columns - 1 : 79;
}

}  // namespace

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)) {
  if (!io::system::is_terminal(io::system::kStandardError)) return;
  painter_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, 100ms, [this] { return finished_; })) draw();
    wipe();
  });
}

ProgressBar::~ProgressBar() {
  if (!painter_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  wake_.notify_one();
  painter_.join();
}

void ProgressBar::update(double fraction) {
  const std::lock_guard lock(mutex_);
  fraction_ = std::clamp(fraction, 0.0, 1.0);
  status_.clear();
  hidden_ = false;
}

void ProgressBar::set_label(std::string label) {
  const std::lock_guard lock(mutex_);
  label_ = std::move(label);
}

void ProgressBar::show_status(std::string text) {
  const std::lock_guard lock(mutex_);
  status_ = std::move(text);
  hidden_ = false;
  if (painter_.joinable()) draw();
}

void ProgressBar::hide() {
  const std::lock_guard lock(mutex_);
  hidden_ = true;
  wipe();
}

void ProgressBar::draw() {
  const auto elapsed = std::chrono::steady_clock::now() - start_;
  if (hidden_ || (status_.empty() && elapsed < 1s)) return wipe();
  const std::string filled(static_cast<std::size_t>(fraction_ * kBarCells), '#');
  const std::string what = status_.empty() ? fmt::format("{} [{:.<{}}] {:3.0f}%", label_, filled,
                                                         kBarCells, fraction_ * 100)
                                           : status_;
  const std::string line = fmt::format("{} {} s", what, elapsed / 1s);
  std::fprintf(stderr, "\r%s\x1b[K", line.substr(0, usable_columns()).c_str());
  drawn_ = true;
}

void ProgressBar::wipe() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace clsift::terminal
