// Launchers that several operations put together in the same way.
#pragma once

#include <algorithm>
#include <memory>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

class NothingToDo : public Launcher {
 public:
  void enqueue(Chain&, const Buffers&, DeviceMem) const override {}
};

// The first launcher marks in a buffer of bytes what it cannot do, and the second does that. Both
// find the buffer as array `id`.
class Mender : public Launcher {
 public:
  Mender(std::unique_ptr<Launcher> first, std::unique_ptr<Launcher> second, int id,
         std::int64_t marks)
      : first_(std::move(first)), second_(std::move(second)), id_(id), words_(ceil_div(marks, 4)) {
    workspace_.add(4 * words_);
    scratch_ = workspace_.add(std::max(first_->workspace().bytes(), second_->workspace().bytes()));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    Buffers with_marks = buffers;
    with_marks[id_] = workspace;
    chain.fill(workspace, words_, std::uint32_t{0});
    first_->enqueue(chain, with_marks, workspace + scratch_);
    second_->enqueue(chain, with_marks, workspace + scratch_);
  }

 private:
  std::unique_ptr<Launcher> first_;
  std::unique_ptr<Launcher> second_;
  int id_;
  std::int64_t words_;
  std::int64_t scratch_ = 0;
};

}  // namespace clsift::core
