// Packs hard rows into small jobs with the row length, the layout and the options of the real one.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kernel_compare/host_array.hpp"
#include "reference/hard_rows.hpp"

namespace clsift::compare {

using reference::hard_signals, reference::HardRow;

class Workload;

struct HardSet {
  Layout layout;  // Of the real job's rows.
  int axis{};
  std::vector<HardRow> rows{};
  // The real job on these rows in place of its own.
  std::function<std::unique_ptr<Workload>(const HostArray& rows, int axis)> job{};
  std::string noun = "row";
  std::string remark{};  // How that job differs, if it does.
  std::int64_t fewest_rows = 1;
};

struct HardBatch {
  std::unique_ptr<Workload> job;
  const HardSet* set{};
  std::span<const HardRow> rows;  // They repeat to the end of the job's.

  // Puts `fault` in the user's terms. `row` is -1 if it is in none.
  [[nodiscard]] std::string describe(std::int64_t row, const std::string& fault) const;
};

// Makes one batch at a time, until there are no more or `visit` returns false. Unless `thorough`,
// a job of few or very long rows gets only the first hard ones.
void for_each_hard_batch(const Workload& workload, bool thorough,
                         const std::function<bool(const HardBatch&)>& visit);

// At most twice `most`, which is a power of two. It keeps the remainder, on which a kernel that is
// written for the job may rely.
std::int64_t shrunk(std::int64_t count, std::int64_t most);

// Two dimensions, dense, in which `rows` rows lie as those along `axis` of `layout` do. They are
// along axis 0 if that was so, and else along axis 1.
Layout with_rows(const Layout& layout, int axis, std::int64_t rows);

// `layout` is dense, and `rows` repeat to its end.
HostArray filled(const Layout& layout, int axis, std::span<const HardRow> rows);

}  // namespace clsift::compare
