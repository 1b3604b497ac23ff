#include "kernel_compare/workloads/filter_signature.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "reference/filter.hpp"

namespace clsift::compare {
namespace {

constexpr std::array<std::pair<const char*, Edge>, 8> kEdges = {{{"REFLECT", Edge::reflect},
                                                                 {"MIRROR", Edge::mirror},
                                                                 {"NEAREST", Edge::nearest},
                                                                 {"WRAP", Edge::wrap},
                                                                 {"CONSTANT", Edge::constant},
                                                                 {"SHRINK", Edge::shrink},
                                                                 {"VALID", Edge::valid},
                                                                 {"HOLD", Edge::hold}}};

// The ranks whose mean the statistic of `count` values is, if it is such a mean.
std::optional<RankMean> ranks_of(const FilterOptions& options, std::int64_t count) {
  if (options.ranges || !options.quantiles.empty() || options.method != QuantileMethod::linear)
    return std::nullopt;
  const std::int64_t last = count - 1;
  if (const auto* ranks = std::get_if<RankMean>(&options.statistic)) return *ranks;
  if (const auto* trimmed = std::get_if<TrimmedMean>(&options.statistic)) {
    const auto cut = static_cast<std::int64_t>(trimmed->fraction * static_cast<double>(count));
    return RankMean{cut, last - cut};
  }
  const auto* quantile = std::get_if<Quantile>(&options.statistic);
  if (quantile == nullptr && !std::holds_alternative<Median>(options.statistic))
    return std::nullopt;
  const double twice =
      2 * (quantile != nullptr ? quantile->fraction : 0.5) * static_cast<double>(last);
  if (twice != std::floor(twice)) return std::nullopt;
  return RankMean{static_cast<std::int64_t>(twice) / 2, (static_cast<std::int64_t>(twice) + 1) / 2};
}

[[noreturn]] void refuse() {
  throw Error(Status::unsupported,
              "a kernel of your own gives a mean of ranks of a --window, with --nan propagate, and "
              "without --residual, --ratio or --keep-type");
}

// Lists, since a kernel could not round a product as the host does.
std::string ranks_of_shrunk_windows(const FilterOptions& options) {
  std::vector<std::int64_t> first = {0}, last = {0};
  for (std::int64_t count = 1; count <= options.window; ++count) {
    const auto ranks = ranks_of(options, count);
    if (!ranks) refuse();
    first.push_back(ranks->first);
    last.push_back(ranks->last);
  }
  return fmt::format(" -DCLSIFT_FIRST_RANKS={} -DCLSIFT_LAST_RANKS={} -DCLSIFT_MIN_COUNT={}",
                     fmt::join(first, ","), fmt::join(last, ","), options.min_count);
}

}  // namespace

UserSignature filter_signature(const Layout& input, const Layout& output,
                               const FilterOptions& options) {
  const auto ranks = ranks_of(options, options.window);
  if (!ranks || options.nan == NanRule::omit || options.residual || options.ratio ||
      options.keep_type || options.min_count > options.window)
    refuse();
  UserSignature signature = {.name = "filter", .items_a_row = output.shape()[options.axis]};
  signature.add_input("INPUT* input", 0);
  signature.add_output("OUTPUT* output", 0);
  signature.add_rows(input, options.axis, output.dtype());
  const std::int64_t before = options.samples_before();
  const Edge edge = reference::edge_of(options);
  std::string& defines = signature.defines;
  defines += fmt::format(" -DWINDOW={} -DBEFORE={} -DFIRST_RANK={} -DLAST_RANK={}", options.window,
                         before, ranks->first, ranks->last);
  for (const auto& [name, value] : kEdges)
    defines += fmt::format(" -DCLSIFT_EDGE_{}={}", name, static_cast<int>(value));
  const std::uint64_t fill = saturated_bits(options.fill, output.dtype());
  defines += fmt::format(" -DCLSIFT_EDGE={} -DCLSIFT_OUTPUT_LENGTH={} -DCLSIFT_FILL={}",
                         static_cast<int>(edge), signature.items_a_row,
                         output.dtype() == DType::float32 ? fmt::format("as_float({}U)", fill)
                                                          : fmt::format("as_double({}UL)", fill));
  if (edge == Edge::shrink) defines += ranks_of_shrunk_windows(options);
  return signature;
}

}  // namespace clsift::compare
