// Selects ranks from a family of neighbouring windows, which share their sorting.
//
// The F windows over samples 0 to W + F - 2 all hold the core, samples F - 1 to W - 1, which is
// sorted once. Each half of the family then shares F / 2 more samples, and so on down to single
// windows. While r samples are still to come, no rank can rise by more than r, so most values are
// already known to be kept or to be dropped. Nothing is ever subtracted, so nothing drifts.
#pragma once

#include "network/graph.hpp"

namespace clsift::network {

struct Selection {
  int window = 1;
  int first_rank = 0;
  int kept = 1;
  int family = 1;          // Up to `window`, and a power of two if the ranks are summed.
  bool is_summed = false;  // Else they stay apart, for the caller to choose or to interpolate.

  [[nodiscard]] int core_size() const { return window - family + 1; }
};

// What some neighbouring windows know from the samples that they share.
struct Candidates {
  int windows = 1;
  // At first `low` holds every value that may be kept. Once enough are certain to be, those go to
  // `sum`, and `low` and `high` hold the `windows - 1` undecided ones on either side.
  Wires low;
  Wires high{};
  Sum sum{};
  bool has_two_lists = false;

  // Its nodes, without padding. For one window, they are the result: the ranks, or their Sum.
  [[nodiscard]] Wires nodes() const;
  // The same, on new inputs of another graph.
  [[nodiscard]] Candidates as_inputs_of(Graph& graph) const;
};

Candidates from_core(Graph& graph, const Selection& selection, const Wires& sorted_core);

// The candidates of one half of the windows, given the further samples that this half shares. Those
// are as many as the other half has windows.
Candidates halved(Graph& graph, const Selection& selection, const Candidates& parent,
                  const Wires& sorted_samples);

// The results of all the windows, one after the other. `left` and `right` are the
// `candidates.windows - 1` samples just before and just after those that they all share.
Wires results(Graph& graph, const Selection& selection, const Candidates& candidates,
              const Wires& left, const Wires& right);

}  // namespace clsift::network
