// match: rows that share values with a query.
#pragma once

#include <clsift/array.hpp>
#include <clsift/output.hpp>
#include <clsift/plan.hpp>
#include <optional>
#include <string>

namespace clsift {

/// Rows `begin` to `end` - 1.
struct RowRange {
  std::int64_t begin{};
  std::int64_t end{};
};

/// The options of match.
struct MatchOptions {
  std::int64_t at_least = 3;        ///< How many distinct values a row must share; 1 or more.
  Output output{};                  ///< Any, count or first; "first" is a number among all rows.
  std::optional<RowRange> range{};  ///< The rows to search; all, unless set.
  std::string variant = "auto";     ///< A kernel by name.
};

/// The buffers of one launch of match.
struct MatchBuffers {
  Mem queries{};
  Mem ranges{};  ///< If the plan has one range a query.
  Mem output{};
};

namespace detail {

inline clsift_match_options to_c(const MatchOptions& options) {
  // The C API would read 0 as its default.
  if (options.at_least == 0) {
    throw Error(Status::invalid_argument, "at_least is 0; it must be 1 or more");
  }
  auto c = sized<clsift_match_options>();
  c.at_least = options.at_least;
  c.output = static_cast<clsift_output>(options.output);
  if (options.range) {
    c.has_range = 1;
    c.range_begin = options.range->begin;
    c.range_end = options.range->end;
  }
  c.variant = options.variant.c_str();
  return c;
}

}  // namespace detail

/// Writes one result a query. `rows` and `queries` are uint32 [count][values], with any strides.
/// `ranges`, int64 [queries][2], gives each query its own begin and end.
inline Report match(const Context& context, const ConstView& rows, const ConstView& queries,
                    const View& output, const MatchOptions& options = {},
                    const std::optional<ConstView>& ranges = {}) {
  const auto c = detail::to_c(options);
  return detail::reported(clsift_match, context.get(), rows.get(), queries.get(),
                          detail::get_or_null(ranges), output.get(), &c);
}

/// An index of rows on the device, for many batches of queries.
class MatchPlan : public Plan {
 public:
  /// Builds the index from `row_data`, which must be ready now and is not needed afterwards.
  /// `queries`, `output` and `ranges` describe the largest batch.
  MatchPlan(const Context& context, const Layout& rows, Mem row_data, const Layout& queries,
            const Layout& output, const MatchOptions& options = {},
            const std::optional<Layout>& ranges = {}) {
    const auto c = detail::to_c(options);
    create(clsift_match_plan, context.get(), rows.get(), row_data.get(), queries.get(),
           detail::get_or_null(ranges), output.get(), &c);
  }

  /// Launches the search for the first `query_count` queries, without blocking.
  Event enqueue(cl_command_queue queue, std::int64_t query_count, const MatchBuffers& buffers,
                Mem workspace, WaitList wait_list = {}) const {
    return launch(clsift_match_enqueue, queue, workspace, wait_list, query_count,
                  buffers.queries.get(), buffers.ranges.get(), buffers.output.get());
  }
};

}  // namespace clsift
