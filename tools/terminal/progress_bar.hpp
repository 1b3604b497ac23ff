// One line on standard error that shows how far the work is.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace clsift::terminal {

// Draws only on a terminal, and only once the work has taken a second. It keeps its clock running
// between updates, and leaves nothing on the screen.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `fraction` is 0 to 1. Ends a status.
  void update(double fraction);
  void set_label(std::string label);
  // Shows `text` in place of the bar, at once, until the next update.
  void show_status(std::string text);
  // Wipes the line and keeps it empty until the next update, so that the caller can print.
  void hide();

 private:
  void draw();
  void wipe();

  std::string label_;
  std::string status_;
  double fraction_ = 0;
  bool hidden_ = false;
  bool drawn_ = false;
  bool finished_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::condition_variable wake_;
  std::thread painter_;
};

}  // namespace clsift::terminal
