// The results of detect and match on the host, where a line that is searched in several pieces
// gets its result bit by bit.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/arrays/host_rows.hpp"

namespace clsift::core {

// Refuses an unknown one.
Output checked_output(clsift_output output);

// Such as "any".
const char* name_of(Output output);

// Gives each line the result of no hit.
void clear_results(Output output, const HostRows& results);

// Whether no later piece could change any of them.
bool all_settled(Output output, const HostRows& results);

// The results of one piece, which a launch with `carry` updates. They start with the settled lines
// of `so_far`, so that those are not searched again. Copies share them.
class PieceResults {
 public:
  PieceResults(Output output, const HostRows& so_far);

  [[nodiscard]] const HostRows& rows() const { return own_; }
  // `origin` is the number of the piece's first position. Pieces must be added in order.
  void add_to_total(std::int64_t origin) const;

 private:
  Output output_;
  HostRows so_far_;
  std::shared_ptr<std::vector<std::int64_t>> storage_;
  HostRows own_;
};

}  // namespace clsift::core
