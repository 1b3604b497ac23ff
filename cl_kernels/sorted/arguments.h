// What the host tells the kernels that sort whole rows. The host includes this file too.
#ifndef SORTED_ARGUMENTS_H
#define SORTED_ARGUMENTS_H

// How work-items share the rows.
typedef struct {
  cl_long is_interleaved;
  // For a CPU:
  cl_long item_rows;
  cl_long item_bytes;  // In the workspace.
  cl_int bundles;      // That a work-item loads at a time,
  cl_int pitch;        // and the vectors from one to the next.
} Sharing;

enum { LINE_BYTES = 64 };

#endif
