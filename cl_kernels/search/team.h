// Several work-items that search one unit, so that a GPU reads adjacent addresses at once. Without
// TEAMWORK each work-item is a team by itself, and there are no barriers.
#ifndef SEARCH_TEAM_H
#define SEARCH_TEAM_H

#include "search/tally.h"

// A work-item's place in its work-group.
typedef struct {
  int team;
  int member;
  long unit;
  bool has_work;
} Seat;

// With `interleaved`, adjacent work-items are in adjacent teams, not in one team.
INLINE Seat find_seat(Split split, bool interleaved) {
  const uint item = get_local_id(0);
  Seat seat = {item, 0, 0, true};
#if TEAMWORK
  const uint inner_count = max(interleaved ? split.teams : split.team, 1);
  seat.team = interleaved ? item % inner_count : item / inner_count;
  seat.member = interleaved ? item / inner_count : item % inner_count;
  seat.has_work = seat.team < split.teams && seat.member < split.team;
#endif
  seat.unit = (long)get_group_id(0) * split.teams + seat.team;
  seat.has_work = seat.has_work && seat.unit < split.lines * split.segments;
  return seat;
}

// Every work-item calls this before its search, and join_tallies() after it.
INLINE void clear_tallies(local Tally* shared) {
#if TEAMWORK
  shared[get_local_id(0)].count = 0;
  shared[get_local_id(0)].first = NO_HIT;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// The tally of the whole team.
INLINE Tally join_tallies(local Tally* shared, Seat seat, Tally own, int output) {
#if TEAMWORK
  if (own.count > 0) {
    atomic_add(&shared[seat.team].count, own.count);
    if (output >= OUTPUT_FIRST) atomic_min(&shared[seat.team].first, own.first);
  }
  // The global fence puts the team's reads of a carried result before its update.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return shared[seat.team];
#else
  return own;
#endif
}

#endif
