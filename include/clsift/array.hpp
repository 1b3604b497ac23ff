// Layouts, and views of host memory.
#pragma once

#include <clsift/dtype.hpp>
#include <concepts>
#include <cstdint>
#include <forward_list>
#include <iterator>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace clsift {

/// A shape, or strides: a list of integers of any types, such as `{samples, 12}`.
struct Extents : std::vector<std::int64_t> {
  Extents() = default;
  Extents(std::vector<std::int64_t> values) : vector(std::move(values)) {}
  template <std::integral... Integers>
  Extents(Integers... values) : vector({static_cast<std::int64_t>(values)...}) {}
};

/// Where an array's elements lie; see clsift_layout.
class Layout {
 public:
  /// A dense array in C order.
  Layout(DType dtype, const Extents& shape) {
    detail::check(clsift_layout_dense(static_cast<clsift_dtype>(dtype),
                                      static_cast<std::int32_t>(shape.size()), shape.data(), &c_));
  }

  /// An array with the given strides, in elements.
  Layout(DType dtype, const Extents& shape, const Extents& strides) : Layout(dtype, shape) {
    if (strides.size() != shape.size()) {
      throw Error(Status::invalid_argument, "there are " + std::to_string(strides.size()) +
                                                " strides for " + std::to_string(shape.size()) +
                                                " dimensions; each needs one");
    }
    for (std::size_t d = 0; d < strides.size(); ++d) c_.strides[d] = strides[d];
  }

  /// The layout that the C API describes so.
  explicit Layout(const clsift_layout& layout) : c_(layout) {}

  /// The element type.
  [[nodiscard]] DType dtype() const { return static_cast<DType>(c_.dtype); }
  /// The length of each dimension.
  [[nodiscard]] Extents shape() const { return std::vector(c_.shape, c_.shape + c_.ndim); }
  /// The step along each dimension, in elements.
  [[nodiscard]] Extents strides() const { return std::vector(c_.strides, c_.strides + c_.ndim); }
  /// The number of elements.
  [[nodiscard]] std::int64_t size() const {
    std::int64_t count = 1;
    for (int d = 0; d < c_.ndim; ++d) count *= c_.shape[d];
    return count;
  }
  /// The bytes of the elements, without the gaps that strides leave.
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(size()) * size_of(dtype());
  }
  /// The same for the C API.
  [[nodiscard]] const clsift_layout* get() const { return &c_; }

 private:
  clsift_layout c_{};
};

/// An array in host memory that is only read. It doesn't own its elements.
class ConstView {
 public:
  /// `data` points to element [0]...[0].
  ConstView(const void* data, const Layout& layout) : c_{const_cast<void*>(data), *layout.get()} {}

  /// Element [0]...[0].
  [[nodiscard]] const void* data() const { return c_.data; }
  /// Where the other elements lie.
  [[nodiscard]] Layout layout() const { return Layout(c_.layout); }
  /// The same for the C API.
  [[nodiscard]] const clsift_array* get() const { return &c_; }

 private:
  clsift_array c_;
};

/// An array in host memory that may be written. It doesn't own its elements.
class View : public ConstView {
 public:
  /// `data` points to element [0]...[0].
  View(void* data, const Layout& layout) : ConstView(data, layout) {}

  /// Element [0]...[0].
  [[nodiscard]] void* data() const { return get()->data; }
};

/// Views the elements at `data`: dense in C order, or with `strides`, in elements.
template <class T>
auto view(T* data, const Extents& shape, const Extents& strides = {}) {
  constexpr DType dtype = dtype_of<std::remove_const_t<T>>;
  return std::conditional_t<std::is_const_v<T>, ConstView, View>(
      data, strides.empty() ? Layout(dtype, shape) : Layout(dtype, shape, strides));
}

/// Views a vector, an array or a span, and checks that it holds every element of the layout.
template <class Range>
auto view(Range&& range, const Extents& shape, const Extents& strides = {})
    -> decltype(view(std::data(range), shape)) {
  const auto result = view(std::data(range), shape, strides);
  const clsift_layout& layout = result.get()->layout;
  const auto size = static_cast<std::int64_t>(std::size(range));
  if (result.layout().size() == 0) return result;
  std::int64_t room = size - 1;
  for (int d = 0; d < layout.ndim && room >= 0; ++d) {
    const std::int64_t steps = layout.shape[d] - 1;
    const std::int64_t stride = layout.strides[d];
    if (steps > 0) room = stride < 0 || stride > room / steps ? -1 : room - steps * stride;
  }
  if (room < 0) {
    throw Error(Status::invalid_argument, "the shape and strides reach outside the container's " +
                                              std::to_string(size) + " elements");
  }
  return result;
}

/// Views a vector, an array or a span as one row.
template <class Range>
auto view(Range&& range) -> decltype(view(std::data(range), Extents{})) {
  return view(std::data(range), {std::size(range)});
}

namespace detail {

template <class T>
auto get_or_null(const std::optional<T>& value) {
  return value ? value->get() : nullptr;
}

// For the calls that take a struct of arrays. A plan's layouts become arrays with no data.
class ArrayKeeper {
 public:
  ArrayKeeper() = default;
  ArrayKeeper(const ArrayKeeper&) = delete;
  ArrayKeeper& operator=(const ArrayKeeper&) = delete;

 protected:
  static const clsift_array* keep(const ConstView& view) { return view.get(); }
  const clsift_array* keep(const Layout& layout) {
    return &layouts_.emplace_front(clsift_array{nullptr, *layout.get()});
  }
  template <class Array>
  const clsift_array* keep(const std::optional<Array>& array) {
    return array ? keep(*array) : nullptr;
  }

 private:
  std::forward_list<clsift_array> layouts_;
};

}  // namespace detail
}  // namespace clsift
