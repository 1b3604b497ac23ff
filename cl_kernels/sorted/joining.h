// Joins what the TEAM_SIZE neighbouring work-items that share a row have found. All of the
// work-group call it together.
#ifndef SORTED_JOINING_H
#define SORTED_JOINING_H

#define JOINS_WITH_BARRIERS

// So many members each join a share first. Then all join what those have made.
#define RAKES (TEAM_SIZE < 16 ? TEAM_SIZE : TEAM_SIZE < 256 ? 8 : TEAM_SIZE / 16)

typedef struct {
  Real parts[GROUP_SIZE];
  Real raked[GROUP_SIZE / TEAM_SIZE * RAKES];
} Joining;

INLINE Real join_two(Real a, Real b, bool takes_least) {
  return takes_least ? AT_MOST(a, b) : a + b;
}

INLINE Real joined_in_team(IN_GROUP Joining* joining, Real part, bool takes_least) {
  const uint member = group_item() % TEAM_SIZE;
  // PoCL 7.1 would read these again after the next join has overwritten them.
  volatile IN_GROUP Real* const raked = joining->raked + group_item() / TEAM_SIZE * RAKES;
  joining->parts[group_item()] = part;
  synchronize();
  if (member < RAKES) {
#pragma unroll
    for (uint i = RAKES; i < TEAM_SIZE; i += RAKES)
      part = join_two(part, joining->parts[group_item() + i], takes_least);
    raked[member] = part;
  }
  synchronize();
  Real all = raked[0];
#pragma unroll
  for (uint i = 1; i < RAKES; ++i) all = join_two(all, raked[i], takes_least);
  return all;
}

#endif
