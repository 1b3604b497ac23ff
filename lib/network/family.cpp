#include "network/family.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>

#include "network/sorting.hpp"

namespace clsift::network {
namespace {

using Numbers = std::vector<int>;
// A bit for each part of the family.
using Users = std::uint64_t;
static_assert((2 << kMostHalvings) <= 64);

int Cell::*axis_named(char name) {
  return name == 'x' ? &Cell::x : name == 'y' ? &Cell::y : &Cell::z;
}

// Some neighbouring windows. Part 1 is the family, and the halves of part p are 2p and 2p + 1.
struct Part {
  Cell first_window{};
  Numbers core{};  // Of samples, in order.
};

std::vector<Part> parts_of(const FamilySelection& selection) {
  const std::size_t windows = std::size_t{1} << selection.halvings.size();
  std::vector<Part> parts(2 * windows);
  Cell sides = selection.family();
  std::size_t part = 1;
  for (const char name : selection.halvings) {
    Cell shift{};
    shift.*axis_named(name) = sides.*axis_named(name) /= 2;
    for (const std::size_t end = 2 * part; part < end; ++part) {
      parts[2 * part].first_window = parts[part].first_window;
      parts[2 * part + 1].first_window = parts[part].first_window + shift;
    }
  }
  const Cell samples = selection.samples();
  const std::vector<Cell> cells = selection.footprint.cells();
  for (; part < parts.size(); ++part) {
    for (const Cell cell : cells)
      parts[part].core.push_back(samples.number_of(parts[part].first_window + cell));
  }
  for (part = windows - 1; part > 0; --part) {
    std::ranges::set_intersection(parts[2 * part].core, parts[2 * part + 1].core,
                                  std::back_inserter(parts[part].core));
  }
  return parts;
}

// Those of some sorted samples that may still be a result.
struct Ranked {
  Wires values{};
  int first_rank = 0;
  int seen = 0;
};

// One sample, or the merge of two other lists. It is sorted only when it is first needed, which
// keeps few values alive.
struct List {
  int size = 1;
  int first = 0;  // The number of its sample, or of a list.
  int second = 0;
  Users users = 0;  // The gains that take it as it is.
  std::optional<Ranked> ranked{};
};

class Builder {
 public:
  explicit Builder(const FamilySelection& selection)
      : selection_(selection), parts_(parts_of(selection)) {
    network_.samples = network_.graph.inputs(selection.samples().volume());
    network_.first_filler = network_.graph.inputs(selection.fills_gaps ? 1 : 0);
    network_.results.resize(parts_.size() / 2 * results_a_window());
  }

  FamilyNetwork build() && {
    list_gains();
    while (merge_the_most_needed_pair()) continue;
    solve(1, {}, selection_.fills_gaps ? network_.first_filler.front() : kLowest);
    return std::move(network_);
  }

 private:
  [[nodiscard]] std::size_t results_a_window() const {
    return selection_.kept + network_.first_filler.size();
  }

  int add(const List& list) {
    lists_.push_back(list);
    return static_cast<int>(lists_.size()) - 1;
  }

  int merge_of(int a, int b) { return add({lists_[a].size + lists_[b].size, a, b}); }

  int list_of(std::span<const int> samples) {
    if (samples.size() == 1) return add({1, samples.front()});
    const int first = list_of(samples.first(samples.size() / 2));
    return merge_of(first, list_of(samples.subspan(samples.size() / 2)));
  }

  // Samples with the same users are sorted together. A filled sample has only one.
  void list_gains() {
    std::map<Users, Numbers> groups;
    std::vector<Users> users(network_.samples.size());
    for (std::size_t part = 1; part < parts_.size(); ++part) {
      Numbers gain;
      std::ranges::set_difference(parts_[part].core, parts_[part / 2].core,
                                  std::back_inserter(gain));
      for (const int sample : gain) {
        if (selection_.fills_gaps) groups[Users{1} << part].push_back(sample);
        if (!selection_.fills_gaps) users[sample] |= Users{1} << part;
      }
    }
    for (int sample = 0; sample < std::ssize(users); ++sample) {
      if (users[sample] != 0) groups[users[sample]].push_back(sample);
    }
    for (const auto& [own_users, samples] : groups) {
      const int list = list_of(samples);
      lists_[list].users = own_users;
    }
  }

  // Of equally needed pairs, the smallest. False if no two gains need the same pair.
  bool merge_the_most_needed_pair() {
    Numbers shared;
    for (int list = 0; list < std::ssize(lists_); ++list) {
      if (std::popcount(lists_[list].users) > 1) shared.push_back(list);
    }
    std::tuple best{0, 0, 0, 0};
    for (auto a = shared.begin(); a != shared.end(); ++a) {
      for (auto b = a + 1; b != shared.end(); ++b) {
        const Users both = lists_[*a].users & lists_[*b].users;
        if ((both & (both - 1)) == 0) continue;
        best = std::max(best, {std::popcount(both), -lists_[*a].size - lists_[*b].size, *a, *b});
      }
    }
    const auto [needs, less_size, a, b] = best;
    if (needs == 0) return false;
    const Users both = lists_[a].users & lists_[b].users;
    for (const int list : {a, b, merge_of(a, b)}) lists_[list].users ^= both;
    return true;
  }

  // No rank can rise by more than the samples that are still to come.
  Ranked joined(const Ranked& a, const Ranked& b) {
    const Wires all = merged(network_.graph, a.values, b.values);
    const int first = a.first_rank + b.first_rank;
    const int to_come = selection_.footprint.count() - a.seen - b.seen;
    const int begin = std::max(first, selection_.first_rank - to_come);
    const int end =
        std::min(first + static_cast<int>(all.size()), selection_.first_rank + selection_.kept);
    return {slice(all, begin - first, end - begin), begin, a.seen + b.seen};
  }

  const Ranked& ranked(int number, Wire& filler) {
    List& list = lists_[number];
    if (list.ranked) return *list.ranked;
    if (list.size > 1) {
      const Ranked& first = ranked(list.first, filler);
      return list.ranked.emplace(joined(first, ranked(list.second, filler)));
    }
    Wire sample = network_.samples[list.first];
    if (selection_.fills_gaps) std::tie(sample, filler) = network_.graph.fill(sample, filler);
    return list.ranked.emplace(Ranked{{sample}, 0, 1});
  }

  // Merges its lists, the two smallest first.
  Ranked ranked_gain(std::size_t part, Wire& filler) {
    Numbers own;
    for (int list = 0; list < std::ssize(lists_); ++list) {
      if (((lists_[list].users >> part) & 1) != 0) own.push_back(list);
    }
    while (own.size() > 1) {
      std::ranges::stable_sort(own, {}, [&](int list) { return lists_[list].size; });
      own.push_back(merge_of(own[1], own[0]));
      own.erase(own.begin(), own.begin() + 2);
    }
    return own.empty() ? Ranked{} : ranked(own.front(), filler);
  }

  void solve(std::size_t part, const Ranked& inherited, Wire filler) {
    const Ranked own = joined(inherited, ranked_gain(part, filler));
    if (2 * part < parts_.size()) {
      solve(2 * part, own, filler);
      return solve(2 * part + 1, own, filler);
    }
    const std::size_t window = selection_.family().number_of(parts_[part].first_window);
    Wire* const results = &network_.results[window * results_a_window()];
    std::ranges::copy(own.values, results);
    if (selection_.fills_gaps) results[selection_.kept] = filler;
  }

  const FamilySelection& selection_;
  std::vector<Part> parts_;
  std::vector<List> lists_;
  FamilyNetwork network_;
};

}  // namespace

Cell FamilySelection::family() const {
  Cell sides{1, 1, 1};
  for (const char name : halvings) sides.*axis_named(name) *= 2;
  return sides;
}

FamilyNetwork family_network(const FamilySelection& selection) {
  return Builder(selection).build();
}

}  // namespace clsift::network
