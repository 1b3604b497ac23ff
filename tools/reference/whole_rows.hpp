// The rows of stats and clip, each of which is all the values along one axis or several.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <vector>

namespace clsift::reference {

class WholeRows {
 public:
  WholeRows(const Layout& layout, const std::vector<int>& axes);
  template <class Options>
  requires requires(Options options) { options.axis; }
  WholeRows(const Layout& layout, const Options& options)
      : WholeRows(layout, options.axes.empty() ? std::vector{options.axis} : options.axes) {}

  [[nodiscard]] std::int64_t count() const { return starts_.size(); }
  [[nodiscard]] std::int64_t length() const { return row_.size(); }
  // The shape that holds one value a row.
  [[nodiscard]] Extents shape() const { return starts_.shape(); }

  // In elements. Both rows and positions count in C order.
  [[nodiscard]] std::int64_t offset(std::int64_t row, std::int64_t position) const;
  // Those of one row, from an array with this layout at `data`.
  [[nodiscard]] std::vector<double> values(const void* data, std::int64_t row) const;

 private:
  Layout starts_;
  Layout row_;
};

}  // namespace clsift::reference
