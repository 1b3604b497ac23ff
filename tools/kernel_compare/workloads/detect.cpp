#include "reference/detect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/input.hpp"
#include "kernel_compare/hard/searches.hpp"
#include "kernel_compare/inputs.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/operations.hpp"
#include "options/thresholds.hpp"
#include "options/values.hpp"
#include "reference/row.hpp"
#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;
using Hits = std::vector<std::int64_t>;

// The places among the workload's inputs of the arrays of one value a row; 0 for none.
struct Extras {
  std::size_t above{};
  std::size_t below{};
  std::size_t flags{};
};

class DetectWorkload : public Workload {
 public:
  DetectWorkload(const HostArray& input, const DetectOptions& options,
                 const std::vector<HostArray>& row_arrays = {}, Extras extras = {})
      : options_(options), extras_(extras), rows_(input.layout, options.axis) {
    inputs = {input};
    inputs.insert(inputs.end(), row_arrays.begin(), row_arrays.end());
    axis = options.axis;
    items = static_cast<double>(input.layout.size());
    if (options.output == Output::hits) {
      expect_list();
    } else {
      outputs = {Layout(output_dtype(options.output), row_shape(input.layout, axis))};
    }
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const DetectPlan plan(bench.context(), inputs[0].layout, outputs[0],
                          with_variant(options_, variant),
                          thresholds<Layout>([](const HostArray& array) { return array.layout; }));
    return launcher_of(
        bench, plan,
        [extras = extras_, rows = rows_.count](const auto& launched, auto queue,
                                               const Buffers& buffers) {
          if (extras.flags != 0 && rows > 0) {
            const clsift_mem from = buffers.inputs[extras.flags].get(),
                             to = buffers.outputs[0].get();
            detail::check_opencl(clEnqueueCopyBuffer(queue, from.buffer, to.buffer, from.offset,
                                                     to.offset, rows, 0, nullptr, nullptr),
                                 "copying the flags");
          }
          launched.enqueue(queue,
                           {.input = buffers.inputs[0],
                            .above = extras.above != 0 ? buffers.inputs[extras.above] : Mem(),
                            .below = extras.below != 0 ? buffers.inputs[extras.below] : Mem(),
                            .output = buffers.outputs[0],
                            .total = buffers.outputs.size() > 1 ? buffers.outputs[1] : Mem()},
                           buffers.workspace);
        });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    if (extras_.flags != 0)
      std::copy_n(flags(), rows_.count, static_cast<std::uint8_t*>(results[0].data()));
    const Report report = detect(context, inputs[0].view(), results[0],
                                 with_variant(options_, variant), threshold_views());
    if (results.size() > 1) std::memcpy(results[1].data(), &report.hits, sizeof report.hits);
    return report;
  }

  Check check(const Fetch& fetch) override {
    if (expected_.empty()) expect_summaries();
    Check check =
        check_exactly(expected_, outputs, fetch, [&](const ExactValues& values, std::size_t index) {
          const std::int64_t offset = values.offsets[index];
          if (options_.output != Output::hits)
            return Element{fmt::format("the result of row {}", offset), offset};
          if (values.output == 1) return Element{"the number of hits"};
          return Element{
              fmt::format("the {} of hit {}", offset % 2 == 0 ? "row" : "position", offset / 2),
              static_cast<std::int64_t>(values.bits[index - index % 2])};
        });
    if (options_.output == Output::hits) check.checked = check.checked / 2 + 1;
    return check;
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return inputs.size() > 1 ? nullptr : fewer_rows<DetectWorkload>(divisor, options_);
  }

  std::vector<HardSet> hard_sets() const override {
    std::vector<HardSet> sets = {hard_set(options_)};
    if (!takes_above_alone()) return sets;
    const auto add = [&](std::int64_t threshold) {
      DetectOptions options = options_;
      options.above = threshold;
      HardSet& set = sets.emplace_back(hard_set(options));
      set.rows.resize(std::min<std::size_t>(set.rows.size(), 5));
      set.remark = fmt::format(" with the threshold {}", threshold);
    };
    const DType dtype = inputs[0].layout.dtype();
    // For a search that starts from a maximum of 0, and one that compares integers as floats.
    if (reference::number_of(options_.above) >= 0 && value_of(saturated_bits(-1, dtype), dtype) < 0)
      add(-3);
    if (!core::is_float(dtype) && size_of(dtype) >= 4)
      add(std::int64_t{1} << (8 * size_of(dtype) - 2));
    return sets;
  }

  UserSignature user_signature() const override {
    if (!takes_above_alone() || options_.output != Output::any) {
      throw Error(Status::unsupported,
                  "a kernel of your own takes --above alone, and --output any");
    }
    UserSignature signature = {.name = "detect"};
    signature.add_input("INPUT* input", 0);
    signature.add_output("uchar* found", 0);
    signature.add_rows(inputs[0].layout, axis, DType::uint8);
    const reference::Number exact = reference::number_of(options_.above).value_or(0);
    return io::visit_dtype(inputs[0].layout.dtype(), [&]<class T>(T threshold) {
      using Limits = std::numeric_limits<T>;
      if (Limits::is_integer && (exact < Limits::lowest() || exact > Limits::max())) {
        throw Error(Status::unsupported,
                    "a kernel of your own takes a threshold of the input's type");
      }
      threshold = static_cast<T>(exact);
      // The cast takes a negative fraction upwards.
      if (Limits::is_integer && threshold > exact) --threshold;
      signature.arguments.push_back({"INPUT threshold", UserArgument::Kind::scalar,
                                     bits_at(&threshold, dtype_of<T>, 0), sizeof(T)});
      return signature;
    });
  }

 private:
  [[nodiscard]] bool takes_above_alone() const {
    return inputs.size() == 1 && options_.below.get().dtype == 0;
  }

  // Every row gets the thresholds of the job's first, and none is skipped.
  [[nodiscard]] HardSet hard_set(const DetectOptions& options) const {
    const auto bound = [&](const Threshold& single, std::size_t by_row) {
      return by_row != 0 ? reference::element(inputs[by_row].view(), 0)
                         : reference::number_of(single);
    };
    const Layout& layout = inputs[0].layout;
    return {
        layout, axis,
        hard_rows_for({bound(options.above, extras_.above), bound(options.below, extras_.below)},
                      layout.dtype(), rows_.length, options.assume_finite),
        [this, options](const HostArray& rows, int along) {
          std::vector<HostArray> row_arrays;
          for (std::size_t i = 1; i < inputs.size(); ++i) {
            const DType dtype = inputs[i].layout.dtype();
            const std::uint64_t bits =
                i == extras_.flags ? 0 : bits_at(inputs[i].memory.get(), dtype, 0);
            const HardRow same = {"", [bits](auto, auto) { return bits; }};
            const Layout by_row(dtype, row_shape(rows.layout, along));
            row_arrays.push_back(
                {filled(Layout(dtype, {by_row.size()}), 0, {&same, 1}).memory, by_row});
          }
          return std::make_unique<DetectWorkload>(rows, with_axis(options, along), row_arrays,
                                                  extras_);
        }};
  }

  template <class Array, class Convert>
  RowThresholds<Array> thresholds(Convert convert) const {
    RowThresholds<Array> by_row;
    if (extras_.above != 0) by_row.above = convert(inputs[extras_.above]);
    if (extras_.below != 0) by_row.below = convert(inputs[extras_.below]);
    return by_row;
  }

  RowThresholds<ConstView> threshold_views() const {
    return thresholds<ConstView>([](const HostArray& array) { return array.view(); });
  }

  const std::uint8_t* flags() const {
    return static_cast<const std::uint8_t*>(inputs[extras_.flags].memory.get());
  }

  // Long rows go to the reference in segments, so that all threads have work.
  std::vector<Hits> hits_of(const std::vector<std::int64_t>& numbers) const {
    constexpr std::int64_t kSegment = 1 << 20;
    std::vector<ConstView> segments;
    for (std::int64_t start = 0; start < rows_.length; start += kSegment) {
      const HostArray part = inputs[0].cut(axis, std::min(kSegment, rows_.length - start));
      const auto skipped =
          start * rows_.step * static_cast<std::int64_t>(size_of(part.layout.dtype()));
      segments.emplace_back(static_cast<const char*>(part.memory.get()) + skipped, part.layout);
    }
    const auto each = std::ssize(segments);
    const auto by_row = threshold_views();
    std::vector<Hits> parts(numbers.size() * segments.size());
    parallel_for(std::ssize(parts), [&](std::int64_t i) {
      parts[i] = reference::detect_row(segments[i % each], numbers[i / each], options_, by_row);
    });
    std::vector<Hits> hits(numbers.size());
    for (std::int64_t i = 0; i < std::ssize(parts); ++i) {
      for (const std::int64_t position : parts[i])
        hits[i / each].push_back(i % each * kSegment + position);
    }
    return hits;
  }

  void expect_summaries() {
    constexpr std::int64_t kValues = 1 << 24;
    ExactValues values = {
        .offsets = rows_to_check(rows_.count, sample_rows(rows_.count, rows_.length, kValues))};
    const auto hits = hits_of(values.offsets);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const bool is_carried = extras_.flags != 0 && flags()[values.offsets[i]] != 0;
      values.bits.push_back(is_carried ? 1 : reference::summary(hits[i], options_.output));
    }
    expected_ = {values};
  }

  // The list is exactly as long as the hits are many, so every row has to be searched now.
  void expect_list() {
    const auto hits = hits_of(sample(rows_.count, rows_.count));
    std::int64_t total = 0;
    for (const Hits& row : hits) total += std::ssize(row);
    outputs = {Layout(DType::int64, {total, 2}), Layout(DType::int64, {1})};
    ExactValues list;
    std::int64_t row = 0;
    std::int64_t earlier = 0;
    for (const std::int64_t hit : sample(total, 1 << 18)) {
      for (; hit - earlier >= std::ssize(hits[row]); ++row) earlier += std::ssize(hits[row]);
      list.offsets.insert(list.offsets.end(), {2 * hit, 2 * hit + 1});
      list.bits.push_back(row);
      list.bits.push_back(hits[row][hit - earlier]);
    }
    expected_ = {list, {1, {0}, {static_cast<std::uint64_t>(total)}}};
  }

  DetectOptions options_;
  Extras extras_;
  RowIndex rows_;
  std::vector<ExactValues> expected_;
};

// Seeded values between the thresholds, with hits at the rate asked for.
Band band_for(const Arguments& arguments) {
  const bool has_above = arguments.has("--above");
  const bool has_below = arguments.has("--below");
  if (!has_above && !has_below) options::wrong_call("--hit-rate goes with --above or --below");
  const double edge = options::real(arguments, has_above ? "--above" : "--below");
  const double width = std::max(std::abs(edge), 1.0);
  Band band = {.low = has_below ? options::real(arguments, "--below") : edge - width,
               .high = has_above ? edge : edge + width,
               .hit = has_above ? edge + width : edge - width,
               .hit_rate = options::fraction(arguments, "--hit-rate")};
  if (!core::is_float(seeded_dtype(arguments))) {
    band.low = std::ceil(band.low);
    band.high = std::floor(band.high);
  }
  return band;
}

}  // namespace

std::unique_ptr<Workload> load_detect(const Arguments& given, Generator& generator) {
  Arguments arguments = given;
  const auto names = {"IN", "--above", "--below", "--above-file", "--below-file"};
  if (std::none_of(names.begin(), names.end(), [&](const char* name) { return given.has(name); })) {
    arguments.set("--above", {"60"});
    arguments.set("--hit-rate", {given.text_or("--hit-rate", "0.00002")});
  }
  DetectOptions options = options::detect_options(arguments);
  // No kernel joins hits into events.
  if (options.output == Output::events) options.output = Output::hits;
  options.merge_gap = 0;
  const Signals signals =
      load_signals(arguments, generator,
                   arguments.has("--hit-rate") ? std::optional(band_for(arguments)) : std::nullopt);
  options.axis = signals.axis;

  const io::Signals input = {{{}, signals.array.layout}, signals.axis};
  const io::ReadOptions read = compare::read_options(arguments);
  const auto by_row = options::read_thresholds(arguments, input, read, options);
  std::optional<io::Array> flags;
  if (arguments.has("--skip")) {
    const std::string& path = arguments.text("--skip");
    const io::Array given_flags = io::read_row_values("--skip", path, input, read);
    const Layout layout(DType::uint8, given_flags.layout.shape());
    flags = io::Array{io::reserve(layout.bytes()), layout};
    io::copy_flags(given_flags, "--skip " + path, flags->memory.as<std::uint8_t>());
  }

  std::vector<HostArray> row_arrays;
  const auto add = [&](const std::optional<io::Array>& array) -> std::size_t {
    if (!array) return 0;
    row_arrays.push_back(host_array(*array));
    return row_arrays.size();
  };
  const Extras extras = {add(by_row.above), add(by_row.below), add(flags)};
  return std::make_unique<DetectWorkload>(signals.array, options, row_arrays, extras);
}

}  // namespace clsift::compare
