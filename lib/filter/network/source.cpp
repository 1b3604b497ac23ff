#include "filter/network/source.hpp"

#include <set>

#include "network/sorting.hpp"
#include "network/statements.hpp"
#include "runtime/errors.hpp"

namespace clsift::core::filter {
namespace {

using namespace network;

// Longer lists are sorted as two halves and a merge.
constexpr int kLongestDirectSort = 20;

class Source {
 public:
  explicit Source(const Selection& selection) : selection_(selection) {}

  // start(samples, state) sorts the core.
  Candidates add_start(bool is_looped) {
    const int count = selection_.core_size();
    Graph graph;
    const Wires samples = graph.inputs(count);
    const Opening opening =
        is_looped ? open_looped_sort(graph, samples) : open_sort(graph, samples);
    Candidates candidates = from_core(graph, selection_, opening.sorted);
    add_function(
        "start(const Reals* restrict samples, Reals* restrict out",
        (opening.calls.empty() ? "" : concat("  Reals halves[", count + count % 2, "];\n")) +
            opening.calls +
            statements_of(graph, {{opening.array, samples}}, {"out", candidates.nodes()}));
    return with_state_size(candidates);
  }

  // halve_N(state, samples, half_state) takes N windows to N / 2.
  Candidates add_halving(const Candidates& parent) {
    const int half = parent.windows / 2;
    add_sort(half);
    Graph graph;
    const Candidates state = parent.as_inputs_of(graph);
    const Wires gained = graph.inputs(half);
    Candidates child = halved(graph, selection_, state, gained);
    add_function(concat("halve_", parent.windows,
                        "(const Reals* restrict state, const Reals* restrict samples, "
                        "Reals* restrict out"),
                 concat("  Reals gained[", half, "];\n  sort_", half, "(samples, gained);\n",
                        statements_of(graph, {{"state", state.nodes()}, {"gained", gained}},
                                      {"out", child.nodes()})));
    return with_state_size(child);
  }

  // merge_N(state, gained, half_state) does the same, once sort_(N / 2) has sorted the samples.
  void add_merge(int windows) {
    add_sort(windows / 2);
    Graph graph;
    const Candidates state{windows, graph.inputs(windows)};
    const Wires gained = graph.inputs(windows / 2);
    const Candidates child = halved(graph, selection_, state, gained);
    add_function(
        concat("merge_", windows,
               "(const Reals* restrict state, const Reals* restrict gained, Reals* restrict out"),
        statements_of(graph, {{"state", state.nodes()}, {"gained", gained}},
                      {"out", child.nodes()}));
  }

  // finish(state, left, right, results) gives each window's ranks, or their sum.
  void add_finish(const Candidates& candidates) {
    Graph graph;
    const Candidates state = candidates.as_inputs_of(graph);
    const Wires left = graph.inputs(state.windows - 1);
    const Wires right = graph.inputs(state.windows - 1);
    const Wires outputs = results(graph, selection_, state, left, right);
    add_function(
        "finish(const Reals* restrict state, const Reals* left, const Reals* right, "
        "Reals* restrict out",
        statements_of(graph, {{"state", state.nodes()}, {"left", left}, {"right", right}},
                      {"out", outputs}));
  }

  // sort_N(samples, sorted).
  void add_sort(int count) {
    if (!sorts_.insert(count).second) return;
    Graph graph;
    const Wires samples = graph.inputs(count);
    const Opening opening = open_sort(graph, samples, "out");
    add_function(
        concat("sort_", count, "(const Reals* restrict samples, Reals* restrict out"),
        opening.calls + statements_of(graph, {{opening.array, samples}}, {"out", opening.sorted}));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  // A function that sorts `samples` first makes `calls`. Its graph then reads `array`.
  struct Opening {
    std::string calls;
    std::string array;
    Wires sorted;
  };

  Opening open_sort(Graph& graph, const Wires& samples, const std::string& halves = "halves") {
    const int count = static_cast<int>(samples.size());
    if (count <= kLongestDirectSort) return {"", "samples", sorted(graph, samples)};
    const int half = count / 2;
    add_sort(half);
    add_sort(count - half);
    return {concat("  sort_", half, "(samples, ", halves, ");\n  sort_", count - half,
                   "(samples + ", half, ", ", halves, " + ", half, ");\n"),
            halves, merged(graph, slice(samples, 0, half), slice(samples, half, count - half))};
  }

  // Both halves go through one copy of their sort. An odd count is padded.
  Opening open_looped_sort(Graph& graph, const Wires& samples) {
    const int count = static_cast<int>(samples.size());
    const int half = (count + 1) / 2;
    add_sort(half);
    return {concat("  SORT_HALVES(sort_", half, ", ", half, ", ", count, ", samples, halves);\n"),
            "halves", merged(graph, slice(samples, 0, half), slice(samples, half, count - half))};
  }

  void add_function(const std::string& head, const std::string& body) {
    text_ += concat("NETWORK void ", head, ") {\n", body, "}\n");
  }

  const Candidates& with_state_size(const Candidates& candidates) {
    text_ +=
        concat("#define STATE_SIZE_", candidates.windows, " ", candidates.nodes().size(), "\n");
    return candidates;
  }

  Selection selection_;
  std::set<int> sorts_;
  std::string text_;
};

}  // namespace

std::string network_source(const Selection& selection, int leaf, bool loops_core_sort) {
  Source source(selection);
  Candidates candidates = source.add_start(loops_core_sort);
  while (candidates.windows > leaf) candidates = source.add_halving(candidates);
  source.add_finish(candidates);
  return source.text();
}

std::string any_rank_source(int family, int leaf) {
  Source source({.family = family});
  for (int windows = family; windows > leaf; windows /= 2) source.add_merge(windows);
  source.add_finish({leaf, Graph().inputs(leaf)});
  return source.text();
}

std::string leaf_source(int windows, int ranks, int sorted_count) {
  Source source({.kept = ranks, .family = windows});
  source.add_sort(sorted_count);
  source.add_finish({windows, Graph().inputs(windows + ranks - 1)});
  return source.text();
}

}  // namespace clsift::core::filter
