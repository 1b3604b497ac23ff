// What the host tells the kernels of detect and match. The host includes this file too.
#ifndef COMMON_SEARCH_ARGUMENTS_H
#define COMMON_SEARCH_ARGUMENTS_H

enum { OUTPUT_ANY, OUTPUT_COUNT, OUTPUT_FIRST, OUTPUT_HITS };  // As in clsift.h.

// The hits in one segment. For "any" and "first", `count` only tells whether there is one.
typedef struct {
  cl_int count;
  cl_int first;  // From the segment's start; NO_HIT if there is none.
} Tally;

typedef struct {
  cl_long lines;
  cl_long length;    // The positions in a line.
  cl_long origin;    // The number that "first" gives to position 0.
  cl_long segments;  // In each line.
  cl_int segment_length;
  cl_int team;         // The work-items that share a unit.
  cl_int teams;        // In a work-group.
  cl_int lines_first;  // Adjacent units are adjacent lines, not adjacent segments.
  cl_int output;
  cl_int carry;  // The output holds the results of earlier positions, to be added to.
} Split;

#endif
