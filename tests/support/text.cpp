#include "support/text.hpp"

#include <type_traits>

#include "reference/row.hpp"

namespace clsift::test {
namespace {

std::string type_name(DType dtype) {
  return reference::with_type(dtype, []<class T>(T) {
    const char* integer = std::is_signed_v<T> ? "int" : "uint";
    return text_of(std::is_floating_point_v<T> ? "float" : integer, 8 * sizeof(T));
  });
}

std::string list_of(const Extents& extents) {
  std::string text;
  for (const std::int64_t extent : extents) text += text_of(text.empty() ? "" : " ", extent);
  return text_of("[", text, "]");
}

}  // namespace

std::string describe(const Layout& layout) {
  return text_of(type_name(layout.dtype()), " ", list_of(layout.shape()), " strides ",
                 list_of(layout.strides()));
}

std::string describe_axes(int axis, const std::vector<int>& axes) {
  if (axes.empty()) return text_of("axis ", axis);
  return text_of("axes ", list_of(std::vector<std::int64_t>(axes.begin(), axes.end())));
}

std::string describe(const Statistic& statistic) {
  if (const auto* given = std::get_if<Quantile>(&statistic)) {
    return text_of("quantile ", given->fraction);
  }
  if (const auto* given = std::get_if<TrimmedMean>(&statistic)) {
    return text_of("trim ", given->fraction);
  }
  if (const auto* given = std::get_if<RankMean>(&statistic)) {
    return text_of("ranks ", given->first, "-", given->last);
  }
  if (const auto* given = std::get_if<Biweight>(&statistic)) {
    return text_of("biweight ", given->c, " in ", given->steps, " steps");
  }
  if (const auto* given = std::get_if<OwnRank>(&statistic)) {
    return text_of("own rank, ties ", static_cast<int>(given->ties));
  }
  if (std::holds_alternative<Median>(statistic)) return "median";
  return std::holds_alternative<Mad>(statistic) ? "MAD" : text_of("statistic ", statistic.index());
}

}  // namespace clsift::test
