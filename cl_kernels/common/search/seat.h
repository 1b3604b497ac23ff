// Several work-items that search one unit, so that a GPU reads adjacent addresses at once. Without
// TEAMWORK each work-item is a team by itself, and there are no barriers.
#ifndef COMMON_SEARCH_SEAT_H
#define COMMON_SEARCH_SEAT_H

#include "common/search/tally.h"
#include "common/team.h"

// A work-item's place in its work-group.
typedef struct {
  int team;
  int member;
  long unit;
  bool has_work;
} Seat;

// With `interleaved`, adjacent work-items are in adjacent teams, not in one team.
INLINE Seat find_seat(Split split, bool interleaved) {
#if TEAMWORK
  const Team team = team_of(max(split.teams, 1), max(split.team, 1), interleaved);
  Seat seat = {team.number, team.member, 0, true};
  seat.has_work = seat.team < split.teams && seat.member < split.team;
#else
  Seat seat = {get_local_id(0), 0, 0, true};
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
