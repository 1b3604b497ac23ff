// A call of match, with its arguments checked.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/device/memory.hpp"

namespace clsift::core {

struct MatchIndex;

// Each of its arrays has exactly one batch dimension.
struct MatchJob {
  Rows rows{};
  Rows queries{};  // The largest batch.
  std::optional<Rows> ranges{};
  Rows result{};
  Output output = Output::any;
  std::int64_t at_least = 3;
  // The rows to search.
  std::int64_t begin = 0;
  std::int64_t end = 0;
  bool carry = false;  // The result holds what earlier rows gave, to be added to.

  // Known once the rows have been read: at least their number of distinct values, and their index.
  std::int64_t distinct = 0;
  std::shared_ptr<const MatchIndex> index{};
  bool is_plan = false;  // The index must fit the device whole, and its making is not waited for.

  [[nodiscard]] std::int64_t row_count() const { return end - begin; }
};

struct MatchBuffers {
  std::int64_t query_count = 0;
  DeviceMem queries{};
  DeviceMem ranges{};
  DeviceMem output{};
};

// `ranges` may be null.
MatchJob make_match_job(const clsift_layout& rows, const clsift_layout& queries,
                        const clsift_layout* ranges, const clsift_layout& output,
                        const clsift_match_options& options);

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

}  // namespace clsift::core
