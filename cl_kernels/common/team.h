// A team is the work-items of a work-group that share one row. Every work-item of the group calls
// these functions together, since they hold barriers. Each loop passes its barrier at least once:
// PoCL copies all the code that follows a barrier that may be skipped.
#ifndef COMMON_TEAM_H
#define COMMON_TEAM_H

#include "common/group.h"

typedef struct {
  uint number;  // Of the team, in the work-group.
  uint size;    // A power of two, for the sum and the reduction.
  uint member;  // This work-item's number in the team.
  uint step;    // Between the local ids of neighbouring members.
} Team;

// Interleaved teams suit interleaved rows: neighbouring work-items then read neighbouring values.
// Both counts are 1 at least. Work-items that are left over get a number or a member beyond them.
INLINE Team team_of(uint teams, uint size, bool interleaved) {
  const uint item = get_local_id(0);
  if (interleaved) return (Team){item % teams, size, item / teams, teams};
  return (Team){item / size, size, item % size, 1};
}

typedef struct {
  long row;
  long column_tile;
} TeamPlace;

// Where a team works, if each work-group takes a segment of `rows` rows. Neighbouring groups take
// neighbouring memory.
INLINE TeamPlace team_place(Team team, int rows, long row_tiles, long column_tiles,
                            bool interleaved) {
  const uint minor_tiles = max(interleaved ? row_tiles : column_tiles, 1L);
  const uint major = (uint)get_group_id(0) / minor_tiles,
             minor = (uint)get_group_id(0) % minor_tiles;
  return (TeamPlace){(long)(interleaved ? minor : major) * rows + team.number,
                     interleaved ? major : minor};
}

INLINE uint first_member(Team team) { return get_local_id(0) - team.member * team.step; }

// The sum of `value` over the members before this one. `slots` holds two for each work-item, and is
// free again after the next barrier. The rakes of scan.h cannot serve here: they need the size as a
// constant, and the members side by side.
INLINE uint team_sum_before(Team team, local uint* slots, uint value) {
  uint sum = value;
  uint slot = get_local_id(0);
  uint distance = 1;
  do {
    slots[slot] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 1; k < 4; ++k) {
      if (team.member >= k * distance) sum += slots[slot - k * distance * team.step];
    }
    distance *= 4;
    slot ^= GROUP_SIZE;
  } while (distance < team.size);
  return sum - value;
}

// Joins the members' values as a tree, and leaves the result in `slots[first_member(team)]`.
#define TEAM_REDUCE(team, slots, value, join)                                     \
  do {                                                                            \
    const uint item = get_local_id(0);                                            \
    uint reach = (team).size / 2;                                                 \
    (slots)[item] = (value);                                                      \
    barrier(CLK_LOCAL_MEM_FENCE);                                                 \
    do {                                                                          \
      if ((team).member < reach) {                                                \
        (slots)[item] = join((slots)[item], (slots)[item + reach * (team).step]); \
      }                                                                           \
      barrier(CLK_LOCAL_MEM_FENCE);                                               \
    } while ((reach /= 2) > 0);                                                   \
  } while (0)

#endif
