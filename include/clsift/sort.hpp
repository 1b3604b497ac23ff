// sort: many rows at once.
#pragma once

#include <clsift/array.hpp>
#include <clsift/plan.hpp>
#include <optional>
#include <string>

namespace clsift {

/// The options of sort. NaNs go last in both directions, -0 ties with +0, and keys keep their bit
/// patterns. Values and indices are stable in both directions.
struct SortOptions {
  int axis = -1;                 ///< Negative counts from the end.
  bool descending{};             ///< The largest first.
  std::string variant = "auto";  ///< A kernel by name.
};

/// The arrays of a sort, all of one shape, with at least one output. An output may be the very
/// array of its input.
template <class Input, class Result = Input>
struct SortArrays {
  Input keys;
  std::optional<Input> values{};  ///< Of any 4- or 8-byte type; go with `sorted_values`.
  std::optional<Result> sorted_keys{};
  std::optional<Result> sorted_values{};
  std::optional<Result> indices{};  ///< int64: where in its row each sorted key was.
};

/// The buffers of one launch of sort; those that the plan doesn't have stay empty.
struct SortBuffers {
  Mem keys{};
  Mem values{};
  Mem sorted_keys{};
  Mem sorted_values{};
  Mem indices{};
};

namespace detail {

inline clsift_sort_options to_c(const SortOptions& options) {
  auto c = sized<clsift_sort_options>();
  c.axis = options.axis;
  c.descending = options.descending ? 1 : 0;
  c.variant = options.variant.c_str();
  return c;
}

}  // namespace detail

/// Sorts each row in host memory, and writes the outputs that `arrays` holds.
inline Report sort(const Context& context, const SortArrays<ConstView, View>& arrays,
                   const SortOptions& options = {}) {
  const auto c = detail::to_c(options);
  return detail::reported(
      clsift_sort, context.get(), arrays.keys.get(), detail::get_or_null(arrays.values),
      detail::get_or_null(arrays.sorted_keys), detail::get_or_null(arrays.sorted_values),
      detail::get_or_null(arrays.indices), &c);
}

/// Sorts each row of `keys` into `sorted`, which may be the same array.
inline Report sort(const Context& context, const ConstView& keys, const View& sorted,
                   const SortOptions& options = {}) {
  return sort(context, {.keys = keys, .sorted_keys = sorted}, options);
}

/// Writes the int64 positions that would sort each row of `keys`.
inline Report argsort(const Context& context, const ConstView& keys, const View& indices,
                      const SortOptions& options = {}) {
  return sort(context, {.keys = keys, .indices = indices}, options);
}

/// A sort on device buffers.
class SortPlan : public Plan {
 public:
  /// Plans the outputs that `layouts` holds.
  SortPlan(const Context& context, const SortArrays<Layout>& layouts,
           const SortOptions& options = {}) {
    const auto c = detail::to_c(options);
    create(clsift_sort_plan, context.get(), layouts.keys.get(), detail::get_or_null(layouts.values),
           detail::get_or_null(layouts.sorted_keys), detail::get_or_null(layouts.sorted_values),
           detail::get_or_null(layouts.indices), &c);
  }

  /// Launches the sort without blocking, in place or not.
  Event enqueue(cl_command_queue queue, const SortBuffers& buffers, Mem workspace,
                WaitList wait_list = {}) const {
    return launch(clsift_sort_enqueue, queue, workspace, wait_list, buffers.keys.get(),
                  buffers.values.get(), buffers.sorted_keys.get(), buffers.sorted_values.get(),
                  buffers.indices.get());
  }
};

}  // namespace clsift
