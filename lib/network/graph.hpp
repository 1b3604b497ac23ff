// A network as data: minima, maxima and sums of inputs. Equal nodes are shared, and padding with
// infinities folds away.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace clsift::network {

// A node's number. A node comes after its operands.
using Wire = std::int32_t;
using Wires = std::vector<Wire>;

inline constexpr Wire kLowest = -1;   // Padding below every value.
inline constexpr Wire kHighest = -2;  // Padding above every value.
inline constexpr Wire kNoSum = -3;    // A sum of nothing.

constexpr bool is_node(Wire wire) { return wire >= 0; }

enum class Op {
  input,
  min,
  max,
  term,      // Starts a sum with the value `a`. Sums may be kept at another scale than values.
  add_term,  // The sum `a`, plus the value `b`.
  add,       // Of two sums.
  filled,    // The value `a`, or if that is a NaN the filler `b`, which is an infinity.
  filler,    // The filler `b`, with the other sign if `a` is a NaN.
};

struct Node {
  Op op;
  Wire a;  // For an input, its number.
  Wire b;

  auto operator<=>(const Node&) const = default;
};

// Rounding makes a sum of equal values miss their multiple. So beside the total goes what the same
// additions make of one of its values alone: where the two agree, that value is the mean.
struct Sum {
  Wire total = kNoSum;
  Wire if_all_equal = kNoSum;
  Wire witness = kNoSum;  // That value.
};

// What some outputs take, with the nodes in their order and each input read at its first use.
struct Effort {
  int operations = 0;
  int most_alive = 0;  // The values that are needed at one time.
};

class Graph {
 public:
  Wires inputs(std::size_t count);
  Wire min(Wire a, Wire b);
  Wire max(Wire a, Wire b);
  // The filled value, and the filler for the next.
  std::pair<Wire, Wire> fill(Wire value, Wire filler);
  // `sum`, which may be empty, plus `values`.
  Sum add_all(Sum sum, Wires values);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  // The max of a min's operands, or the other way round; negative if the graph has none.
  [[nodiscard]] Wire partner(Wire wire) const;
  // Which nodes the outputs depend on.
  [[nodiscard]] std::vector<bool> needed_by(std::span<const Wire> outputs) const;
  [[nodiscard]] Effort effort(std::span<const Wire> outputs) const;

 private:
  Wire intern(Op op, Wire a, Wire b);
  void undo_comparisons(Wires& values) const;
  // In a tree that keeps the rounding small, and whose shape depends only on their number.
  Wire add_terms(Wire sum, const Wires& values);

  std::vector<Node> nodes_;
  std::map<Node, Wire> wires_;
  Wire input_count_ = 0;
};

}  // namespace clsift::network
