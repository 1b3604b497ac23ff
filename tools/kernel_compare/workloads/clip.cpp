#include "reference/clip.hpp"

#include <fmt/core.h>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/operations.hpp"
#include "reference/whole_rows.hpp"

namespace clsift::compare {
namespace {

using options::ClipOutput, options::member_for, reference::WholeRows;

class ClipWorkload : public Workload {
 public:
  ClipWorkload(const HostArray& input, const ClipOptions& options, ClipOutput output)
      : options_(options), output_(output), rows_(input.layout, options) {
    inputs = {input};
    outputs = {options::clip_layout(output, input.layout, rows_.shape())};
    axis = options.axis;
    axes = options.axes;
    items = static_cast<double>(input.layout.size());
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    ClipResults<Layout> results;
    member_for(output_, results) = outputs[0];
    const ClipPlan plan(bench.context(), inputs[0].layout, results,
                        with_variant(options_, variant));
    return launcher_of(
        bench, plan, [output = output_](const auto& launched, auto queue, const Buffers& buffers) {
          ClipBuffers places{buffers.inputs[0]};
          member_for(output, places) = buffers.outputs[0];
          launched.enqueue(queue, places, buffers.workspace);
        });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    ClipResults<View> views;
    member_for(output_, views) = results[0];
    return clip(context, inputs[0].view(), views, with_variant(options_, variant));
  }

  Check check(const Fetch& fetch) override {
    if (numbers_.empty()) run_reference();
    const std::vector<std::uint64_t> bits = fetch(0, offsets_);
    auto next = bits.begin();
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      reference::RowClipped computed;
      for (double& value : member_for(output_, computed).emplace(results_of_a_row()))
        value = value_of(*next++, outputs[0].dtype());
      const std::string fault = expected_[i]->fault(computed);
      if (!fault.empty())
        return {std::ssize(bits), fmt::format("in row {}, {}", numbers_[i], fault), numbers_[i]};
    }
    return {std::ssize(bits)};
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<ClipWorkload>(divisor, options_, output_);
  }

  std::vector<HardSet> hard_sets() const override {
    return {signal_set(rows_.length(), [this](const HostArray& rows, int along) {
      return std::make_unique<ClipWorkload>(rows, with_axis(options_, along), output_);
    })};
  }

 private:
  [[nodiscard]] std::int64_t results_of_a_row() const {
    return output_ == ClipOutput::mask ? rows_.length() : 1;
  }

  void run_reference() {
    constexpr std::int64_t kValues = 1 << 20;
    numbers_ = rows_to_check(rows_.count(), sample_rows(rows_.count(), rows_.length(), kValues));
    expected_.resize(numbers_.size());
    parallel_for(std::ssize(numbers_), [&](std::int64_t i) {
      expected_[i].emplace(rows_.values(inputs[0].memory.get(), numbers_[i]), options_,
                           working_dtype(inputs[0].layout.dtype()));
    });
    if (output_ != ClipOutput::mask) {
      offsets_ = numbers_;
      return;
    }
    const WholeRows mask(outputs[0], options_);
    for (const std::int64_t row : numbers_) {
      for (std::int64_t i = 0; i < mask.length(); ++i) offsets_.push_back(mask.offset(row, i));
    }
  }

  ClipOptions options_;
  ClipOutput output_;
  WholeRows rows_;
  std::vector<std::int64_t> numbers_;  // Of the rows that are checked.
  std::vector<std::int64_t> offsets_;  // Of their results.
  std::vector<std::optional<reference::ClippedRow>> expected_;
};

}  // namespace

std::unique_ptr<Workload> load_clip(const options::Arguments& arguments, Generator& generator) {
  ClipOptions options = options::clip_options(arguments);
  const ClipOutput output = options::clip_output(arguments);
  const Signals signals = load_signals(arguments, generator, noise_with_spikes(arguments, 0.01));
  options::set_axes(signals, options);
  return std::make_unique<ClipWorkload>(signals.array, options, output);
}

}  // namespace clsift::compare
