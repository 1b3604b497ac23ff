// detect: values past a threshold.
#pragma once

#include <clsift/array.hpp>
#include <clsift/output.hpp>
#include <clsift/plan.hpp>
#include <concepts>
#include <optional>
#include <string>

namespace clsift {

/// One threshold for all rows, held exactly, or none.
class Threshold {
 public:
  Threshold() = default;
  Threshold(double value) : c_{CLSIFT_FLOAT64, {.float64 = value}} {}
  template <std::signed_integral T>
  Threshold(T value) : c_{CLSIFT_INT64, {.int64 = value}} {}
  template <std::unsigned_integral T>
  Threshold(T value) : c_{CLSIFT_UINT64, {.uint64 = value}} {}

  /// The same for the C API.
  [[nodiscard]] clsift_scalar get() const { return c_; }

 private:
  clsift_scalar c_{};
};

/// The options of detect. A hit is strictly above, or strictly below, its threshold.
struct DetectOptions {
  Threshold above{};             ///< One upper threshold for all rows.
  Threshold below{};             ///< One lower threshold for all rows.
  Output output{};               ///< Output::any, unless set.
  int axis = -1;                 ///< Negative counts from the end.
  bool carry_flags{};            ///< With Output::any: rows already set stay set, and go unread.
  bool assume_finite{};          ///< The caller's word that there is no NaN or infinity.
  std::string variant = "auto";  ///< A kernel by name.
  std::int64_t merge_gap{};      ///< The most other samples between two hits of one event.
};

/// Arrays of one threshold a row, of any type, each in place of that side's single threshold.
template <class Array>
struct RowThresholds {
  std::optional<Array> above{};
  std::optional<Array> below{};
};

/// The buffers of one launch of detect.
struct DetectBuffers {
  Mem input{};
  Mem above{};  ///< If the plan has upper thresholds by row.
  Mem below{};  ///< If the plan has lower thresholds by row.
  Mem output{};
  Mem total{};  ///< With Output::hits: one int64, their true number.
};

namespace detail {

inline clsift_detect_options to_c(const DetectOptions& options) {
  auto c = sized<clsift_detect_options>();
  c.above = options.above.get();
  c.below = options.below.get();
  c.output = static_cast<clsift_output>(options.output);
  c.axis = options.axis;
  c.carry_flags = options.carry_flags ? 1 : 0;
  c.assume_finite = options.assume_finite ? 1 : 0;
  c.variant = options.variant.c_str();
  c.merge_gap = options.merge_gap;
  return c;
}

}  // namespace detail

/// Searches host memory of any size. A list of hits gets the first that fit, and the report their
/// true number.
inline Report detect(const Context& context, const ConstView& input, const View& output,
                     const DetectOptions& options, const RowThresholds<ConstView>& by_row = {}) {
  const auto c = detail::to_c(options);
  return detail::reported(clsift_detect, context.get(), input.get(),
                          detail::get_or_null(by_row.above), detail::get_or_null(by_row.below),
                          output.get(), &c);
}

/// Detect on device buffers.
class DetectPlan : public Plan {
 public:
  /// `output` has one value a row, or is [capacity][2] for Output::hits.
  DetectPlan(const Context& context, const Layout& input, const Layout& output,
             const DetectOptions& options, const RowThresholds<Layout>& by_row = {}) {
    const auto c = detail::to_c(options);
    create(clsift_detect_plan, context.get(), input.get(), detail::get_or_null(by_row.above),
           detail::get_or_null(by_row.below), output.get(), &c);
  }

  /// Launches the search without blocking.
  Event enqueue(cl_command_queue queue, const DetectBuffers& buffers, Mem workspace,
                WaitList wait_list = {}) const {
    return launch(clsift_detect_enqueue, queue, workspace, wait_list, buffers.input.get(),
                  buffers.above.get(), buffers.below.get(), buffers.output.get(),
                  buffers.total.get());
  }
};

}  // namespace clsift
