#include "network/statements.hpp"

#include <map>

#include "runtime/errors.hpp"

namespace clsift::network {
namespace {

using core::concat;

std::string element(const NamedWires& named, std::size_t index) {
  return concat(named.array, named.is_macro ? "(" : "[", index, named.is_macro ? ")" : "]");
}

class Writer {
 public:
  Writer(const Graph& graph, const std::vector<NamedWires>& inputs, const NamedWires& outputs,
         const char* type)
      : graph_(graph),
        type_(type),
        needed_(graph.needed_by(outputs.wires)),
        defined_(needed_.size()) {
    for (const NamedWires& input : inputs) {
      for (std::size_t i = 0; i < input.wires.size(); ++i) {
        const std::string place = element(input, i);
        source_of_[input.wires[i]] = place;
        input_at_[place] = input.wires[i];
      }
    }
    for (std::size_t i = 0; i < outputs.wires.size(); ++i) {
      targets_of_.emplace(outputs.wires[i], element(outputs, i));
    }
  }

  std::string write() {
    const auto count = static_cast<Wire>(needed_.size());
    for (Wire wire = 0; wire < count; ++wire) {
      if (needed_[wire] && graph_.nodes()[wire].op != Op::input) define(wire);
    }
    for (const auto& [wire, place] : targets_of_) define(wire);
    return text_;
  }

 private:
  void define(Wire wire) {
    if (defined_[wire]) return;
    const std::string value = expression(wire);
    defined_[wire] = true;
    // Not const: clang would follow each choice back through all before it, in exponential time.
    text_ += concat("  ", type_, " v", wire, " = ", value, ";\n");
    const auto [first, last] = targets_of_.equal_range(wire);
    for (auto target = first; target != last; ++target) {
      const auto overwritten = input_at_.find(target->second);
      if (overwritten != input_at_.end() && needed_[overwritten->second])
        define(overwritten->second);
      text_ += concat("  ", target->second, " = v", wire, ";\n");
    }
  }

  std::string expression(Wire wire) {
    const auto [op, a, b] = graph_.nodes()[wire];
    if (op == Op::input) return source_of_.at(wire);
    define(a);
    if (op == Op::term) return concat("TERM(v", a, ")");
    define(b);
    const std::string operands = concat("(v", a, ", v", b);
    if (op == Op::add_term) return "ADD_TERM" + operands + ")";
    if (op == Op::filled) return "FILLED" + operands + ")";
    if (op == Op::filler) return "NEXT_FILLER" + operands + ")";
    if (op == Op::add) return concat("v", a, " + v", b);
    if (op == Op::min) return "MIN" + operands + ")";
    const Wire least = graph_.partner(wire);
    if (!is_node(least) || !needed_[least]) return "MAX" + operands + ")";
    define(least);
    return concat("MAX_BESIDE(", comparators_++, ", v", a, ", v", b, ", v", least, ")");
  }

  const Graph& graph_;
  const char* type_;
  std::vector<bool> needed_;
  std::vector<bool> defined_;
  std::map<Wire, std::string> source_of_;
  std::map<std::string, Wire> input_at_;
  std::multimap<Wire, std::string> targets_of_;
  int comparators_ = 0;
  std::string text_;
};

}  // namespace

std::string statements_of(const Graph& graph, const std::vector<NamedWires>& inputs,
                          const NamedWires& outputs, const char* type) {
  return Writer(graph, inputs, outputs, type).write();
}

}  // namespace clsift::network
