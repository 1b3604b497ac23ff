// Moves stretches of signals between memory and the lanes of a tile, eight lanes at a time: by
// plain vector loads where the signals are interleaved, by transposes where each is contiguous, and
// else value by value.
#ifndef FILTER_NETWORK_OCTETS_H
#define FILTER_NETWORK_OCTETS_H

#include "filter/signal.h"

#define APART static __attribute__((noinline))
#define REAL8 JOIN(REAL, 8)
#define TO_REAL8 JOIN(convert_, REAL8)
// Positions that one octet moves before the next takes its turn in the same cache lines.
#define BAND 16

typedef struct {
  REAL* values;  // Position p of lane l is values[p * LANES + l].
  long row[8];
  long first[8];  // The first output.
  int outputs[8];
  long input_start[8];   // Of the signal.
  long output_start[8];  // Of the first output.
  // Set by gather and scatter for their own use.
  int begin;  // Positions from `begin` to `end` exist in every lane.
  int end;
  bool adjacent;
} Octet;

INLINE REAL8* at(const Octet* octet, int position) {
  return (REAL8*)(octet->values + position * LANES);
}

INLINE void transpose(REAL8* v) {
  REAL8 pairs[8];
  REAL8 quads[8];
#pragma unroll
  for (int i = 0; i < 8; i += 2) {
    const REAL8 a = v[i], b = v[i + 1];
    pairs[i] = (REAL8)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5);
    pairs[i + 1] = (REAL8)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const REAL8 a = pairs[i / 2 * 4 + i % 2], b = pairs[i / 2 * 4 + i % 2 + 2];
    quads[2 * i] = (REAL8)(a.s01, b.s01, a.s45, b.s45);
    quads[2 * i + 1] = (REAL8)(a.s23, b.s23, a.s67, b.s67);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    v[i] = (REAL8)(quads[i].lo, quads[i + 4].lo);
    v[i + 4] = (REAL8)(quads[i].hi, quads[i + 4].hi);
  }
}

// Fills `count` positions of each octet, and says whether any holds a NaN.
APART bool gather(Octet* octets, int octet_count, int count, global const INPUT_TYPE* input,
                  const Rows* rows, const Sliding* sliding) {
  const long step = rows->step;
  for (Octet* octet = octets; octet < octets + octet_count; ++octet) {
    long begin = 0, end = count;
    octet->adjacent = true;
    for (int lane = 0; lane < 8; ++lane) {
      const long origin = octet->first[lane] - sliding->lead;
      begin = max(begin, -origin);
      end = min(end, rows->length - origin);
      octet->adjacent &= octet->first[lane] == octet->first[0] &&
                         octet->input_start[lane] == octet->input_start[0] + lane;
    }
    octet->begin = min(begin, (long)count);
    octet->end = max(end, 0L);
  }

  REAL8 nans = 0;
  for (int band = 0; band < count; band += BAND) {
    const int band_end = min(band + BAND, count);
    for (const Octet* octet = octets; octet < octets + octet_count; ++octet) {
      int position = band;
      const bool inside = band >= octet->begin && band_end <= octet->end;
      if (octet->adjacent) {
        for (; position < band_end; ++position) {
          long source = octet->first[0] - sliding->lead + position;
          if (!inside && (ulong)source >= (ulong)rows->length) {
            source = padding_source(source, rows->length, sliding->edge);
          }
          *at(octet, position) =
              source < 0 ? (REAL8)fill_value(*sliding)
                         : TO_REAL8(vload8(0, input + octet->input_start[0] + source * step));
        }
      } else if (inside && step == 1) {
        for (; position + 8 <= band_end; position += 8) {
          REAL8 block[8];
#pragma unroll
          for (int lane = 0; lane < 8; ++lane) {
            block[lane] = TO_REAL8(vload8(0, input + octet->input_start[lane] + octet->first[lane] -
                                                 sliding->lead + position));
          }
          transpose(block);
#pragma unroll
          for (int i = 0; i < 8; ++i) *at(octet, position + i) = block[i];
        }
      }
#pragma unroll 1
      for (int lane = 0; lane < 8 && position < band_end; ++lane) {
        global const INPUT_TYPE* signal = input + octet->input_start[lane];
        const long origin = octet->first[lane] - sliding->lead;
#pragma unroll 1
        for (int i = position; i < band_end; ++i) {
          octet->values[i * LANES + lane] = padded_sample(signal, *rows, *sliding, origin + i);
        }
      }
      for (int i = band; i < band_end; ++i) nans = *at(octet, i) != *at(octet, i) ? (REAL8)1 : nans;
    }
  }
  return any(nans != 0);
}

// Writes each lane's outputs, of which there are at most `count`.
APART void scatter(Octet* octets, int octet_count, int count, global REAL* output, long step) {
  for (Octet* octet = octets; octet < octets + octet_count; ++octet) {
    octet->end = count;
    octet->adjacent = true;
    for (int lane = 0; lane < 8; ++lane) {
      octet->end = min(octet->end, octet->outputs[lane]);
      octet->adjacent &= octet->output_start[lane] == octet->output_start[0] + lane;
    }
  }

  for (int band = 0; band < count; band += BAND) {
    for (const Octet* octet = octets; octet < octets + octet_count; ++octet) {
      int position = band;
      const int common_end = min(band + BAND, octet->end);
      if (octet->adjacent) {
        for (; position < common_end; ++position) {
          vstore8(*at(octet, position), 0, output + octet->output_start[0] + position * step);
        }
      } else if (step == 1) {
        for (; position + 8 <= common_end; position += 8) {
          REAL8 block[8];
#pragma unroll
          for (int i = 0; i < 8; ++i) block[i] = *at(octet, position + i);
          transpose(block);
#pragma unroll
          for (int lane = 0; lane < 8; ++lane) {
            vstore8(block[lane], 0, output + octet->output_start[lane] + position);
          }
        }
      }
#pragma unroll 1
      for (int lane = 0; lane < 8 && position < band + BAND; ++lane) {
        const int end = min(band + BAND, octet->outputs[lane]);
#pragma unroll 1
        for (int i = position; i < end; ++i) {
          output[octet->output_start[lane] + i * step] = octet->values[i * LANES + lane];
        }
      }
    }
  }
}

#endif
