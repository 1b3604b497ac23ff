// A call of match, with its arguments checked.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/arrays/roles.hpp"

namespace clsift::core::match {

struct Index;

enum { kRows, kQueries, kRanges, kOutput };

// Each of its arrays has exactly one batch dimension. In a plan, the queries are the largest batch.
struct Job : JobBase {
  static constexpr Role kRoles[] = {
      reads("rows", Cut::whole),
      reads("queries", Cut::by_rows),
      reads("ranges", Cut::by_rows),
      writes("output", Cut::one_a_row),
  };

  Output output = Output::any;
  std::int64_t at_least = 3;
  // The rows to search.
  std::int64_t begin = 0;
  std::int64_t end = 0;
  bool carry = false;  // The result holds what earlier rows gave, to be added to.

  // Known once the rows have been read: at least their number of distinct values, and their index.
  std::int64_t distinct = 0;
  std::shared_ptr<const Index> index{};
  bool is_plan = false;  // The index must fit the device whole, and its making is not waited for.

  [[nodiscard]] const Rows& rows() const { return *layouts[kRows]; }
  [[nodiscard]] const Rows& queries() const { return *layouts[kQueries]; }
  [[nodiscard]] const std::optional<Rows>& ranges() const { return layouts[kRanges]; }
  [[nodiscard]] const Rows& result() const { return *layouts[kOutput]; }
  [[nodiscard]] std::int64_t row_count() const { return end - begin; }
};

Job make_job(const CallersLayouts& given, const clsift_match_options& options);

constexpr bool is_range(std::int64_t begin, std::int64_t end, std::int64_t rows) {
  return 0 <= begin && begin <= end && end <= rows;
}

// `name` is what the message calls it.
[[noreturn]] void reject_range(const std::string& name, std::int64_t begin, std::int64_t end,
                               std::int64_t rows);

// The first `count` rows of one of a job's arrays.
Rows first_rows(Rows rows, std::int64_t count);

// Rows `begin` to `end` - 1 of one of a job's arrays.
HostRows rows_between(const HostRows& array, std::int64_t begin, std::int64_t end);

}  // namespace clsift::core::match
