#include "kernel_compare/hard/guarded.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace clsift::compare {
namespace {

using Bytes = std::vector<std::uint8_t>;

// A huge value in every type, so that reading it changes a result.
constexpr std::uint8_t kAroundInputs = 0x7f;

class GuardedArray {
 public:
  GuardedArray(const Bench& bench, const Layout& layout, std::size_t before, std::size_t after)
      : dtype_(layout.dtype()),
        before_(before),
        bytes_(span_bytes(layout)),
        content_(before + bytes_ + after),
        buffer_(bench.context(), content_.size()) {}

  [[nodiscard]] Mem place() const { return buffer_.at(before_); }
  [[nodiscard]] const std::uint8_t* elements() const { return content_.data() + before_; }

  void write(std::uint8_t value, const void* elements = nullptr) {
    around_ = value;
    std::ranges::fill(content_, value);
    if (elements != nullptr) std::memcpy(content_.data() + before_, elements, bytes_);
    buffer_.write(content_.data(), content_.size());
  }

  void read() { buffer_.read(content_.data(), content_.size()); }

  // The first element in the margins that has changed.
  [[nodiscard]] std::optional<std::int64_t> stray_write() const {
    const auto differs = [&](std::uint8_t byte) { return byte != around_; };
    const auto start = content_.begin() + static_cast<std::ptrdiff_t>(before_);
    auto found = std::find_if(content_.begin(), start, differs);
    if (found == start)
      found = std::find_if(start + static_cast<std::ptrdiff_t>(bytes_), content_.end(), differs);
    if (found == content_.end()) return std::nullopt;
    const auto size = static_cast<std::int64_t>(size_of(dtype_));
    return (found - content_.begin()) / size - static_cast<std::int64_t>(before_) / size;
  }

  [[nodiscard]] std::optional<std::int64_t> first_difference(const void* other) const {
    if (bytes_ == 0 || std::memcmp(elements(), other, bytes_) == 0) return std::nullopt;
    const auto* found =
        std::mismatch(elements(), elements() + bytes_, static_cast<const std::uint8_t*>(other))
            .first;
    return (found - elements()) / static_cast<std::int64_t>(size_of(dtype_));
  }

 private:
  DType dtype_;
  std::size_t before_;
  std::size_t bytes_;
  std::uint8_t around_ = 0;
  Bytes content_;
  Storage buffer_;
};

// Room for one row or one position too many. Any device can start a sub-buffer at a block.
std::size_t margin_for(const Workload& workload) {
  const Extents shape = workload.inputs[0].layout.shape();
  const auto wanted = std::clamp<std::size_t>(16 * std::ranges::max(shape), 1 << 16, 1 << 23);
  return wanted / Bench::kBlockBytes * Bench::kBlockBytes;
}

class GuardedRun {
 public:
  GuardedRun(Bench& bench, Workload& workload, const Launcher& launcher, std::int64_t extra)
      : bench_(bench), workload_(workload), launcher_(launcher) {
    const std::size_t margin = margin_for(workload);
    for (const HostArray& input : workload.inputs) {
      inputs_.emplace_back(bench, input.layout, margin, margin)
          .write(kAroundInputs, input.memory.get());
      buffers_.inputs.push_back(inputs_.back().place());
    }
    for (const Layout& output : workload.outputs) {
      outputs_.emplace_back(bench, output, margin, margin + extra * size_of(output.dtype()));
      buffers_.outputs.push_back(outputs_.back().place());
    }
  }

  GuardedCheck check() {
    GuardedCheck outcome = {.first_seconds = launch(kOtherPoison)};
    std::vector<Bytes> earlier;
    for (std::size_t i = 0; i < outputs_.size(); ++i)
      earlier.emplace_back(outputs_[i].elements(),
                           outputs_[i].elements() + workload_.outputs[i].bytes());
    outcome.check.fault = trespass();
    if (!outcome.check.fault.empty()) return outcome;
    outcome.second_seconds = launch(kPoison);
    outcome.check =
        workload_.check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
          return bits_at(outputs_[output].elements(), workload_.outputs[output].dtype(), offsets);
        });
    for (std::size_t i = 0; i < outputs_.size() && !workload_.leaves_gaps; ++i) {
      const auto changed = outputs_[i].first_difference(earlier[i].data());
      if (!changed) continue;
      const DType dtype = workload_.outputs[i].dtype();
      outcome.check = {
          outcome.check.checked,
          unsteady_fault(workload_, i, *changed, bits_at(earlier[i].data(), dtype, *changed),
                         bits_at(outputs_[i].elements(), dtype, *changed))};
      break;
    }
    return outcome;
  }

 private:
  double launch(std::uint8_t poison) {
    const Storage workspace = bench_.scratch(kWorkspaceSlot, launcher_.workspace_bytes);
    bench_.poison(workspace, launcher_.workspace_bytes, poison);
    buffers_.workspace = workspace;
    for (GuardedArray& output : outputs_) output.write(poison);
    const double seconds = bench_.time([&] { launcher_.enqueue(buffers_); });
    for (GuardedArray& output : outputs_) output.read();
    return seconds;
  }

  std::string trespass() {
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      if (const auto stray = outputs_[i].stray_write())
        return fmt::format("it writes {} {}: element {}, of {}",
                           *stray < 0 ? "before" : "past the end of", workload_.output_name(i),
                           *stray, workload_.outputs[i].size());
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      inputs_[i].read();
      auto changed = inputs_[i].first_difference(workload_.inputs[i].memory.get());
      if (!changed) changed = inputs_[i].stray_write();
      if (changed) return fmt::format("it writes to element {} of its input", *changed);
    }
    return "";
  }

  Bench& bench_;
  Workload& workload_;
  const Launcher& launcher_;
  std::vector<GuardedArray> inputs_;
  std::vector<GuardedArray> outputs_;
  Buffers buffers_;
};

}  // namespace

GuardedCheck check_guarded(Bench& bench, Workload& workload, const Launcher& launcher,
                           std::int64_t extra_elements) {
  return GuardedRun(bench, workload, launcher, extra_elements).check();
}

}  // namespace clsift::compare
