// Moves stretches of signals between memory and the lanes of a tile, eight lanes at a time: by
// plain vector loads where the signals are interleaved, by transposes where each is contiguous, and
// else value by value.
#ifndef FILTER_NETWORK_OCTETS_H
#define FILTER_NETWORK_OCTETS_H

#include "filter/signal.h"

#define REAL8 JOIN(REAL, 8)
#define TO_REAL8 JOIN(convert_, REAL8)
#define SQUARE_ROW REAL8
#include "common/transpose.h"
// Positions that one octet moves before the next takes its turn in the same cache lines.
#define BURST 16

typedef struct {
  Real* values;  // Position p of lane l is values[p * LANES + l].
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

// Fills `count` positions of each octet, and says whether any holds a NaN.
NOINLINE bool gather(Octet* octets, int octet_count, int count, global const Input* input,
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
  for (int burst = 0; burst < count; burst += BURST) {
    const int burst_end = min(burst + BURST, count);
    for (const Octet* octet = octets; octet < octets + octet_count; ++octet) {
      int position = burst;
      const bool inside = burst >= octet->begin && burst_end <= octet->end;
      if (octet->adjacent) {
        for (; position < burst_end; ++position) {
          long source = octet->first[0] - sliding->lead + position;
          if (!inside && (ulong)source >= (ulong)rows->length) {
            source = padding_source(source, rows->length, sliding->edge);
          }
          *at(octet, position) =
              source < 0 ? (REAL8)fill_value(*sliding)
                         : TO_REAL8(vload8(0, input + octet->input_start[0] + source * step));
        }
      } else if (inside && step == 1) {
        for (; position + 8 <= burst_end; position += 8) {
          REAL8 square[8];
#pragma unroll
          for (int lane = 0; lane < 8; ++lane) {
            square[lane] = TO_REAL8(vload8(0, input + octet->input_start[lane] +
                                                  octet->first[lane] - sliding->lead + position));
          }
          transpose(square);
#pragma unroll
          for (int i = 0; i < 8; ++i) *at(octet, position + i) = square[i];
        }
      }
#pragma unroll 1
      for (int lane = 0; lane < 8 && position < burst_end; ++lane) {
        global const Input* signal = input + octet->input_start[lane];
        const long origin = octet->first[lane] - sliding->lead;
#pragma unroll 1
        for (int i = position; i < burst_end; ++i) {
          octet->values[i * LANES + lane] = padded_sample(signal, *rows, *sliding, origin + i);
        }
      }
      for (int i = burst; i < burst_end; ++i)
        nans = *at(octet, i) != *at(octet, i) ? (REAL8)1 : nans;
    }
  }
  return any(nans != 0);
}

// Writes each lane's outputs, of which there are at most `count`.
NOINLINE void scatter(Octet* octets, int octet_count, int count, global Real* output, long step) {
  for (Octet* octet = octets; octet < octets + octet_count; ++octet) {
    octet->end = count;
    octet->adjacent = true;
    for (int lane = 0; lane < 8; ++lane) {
      octet->end = min(octet->end, octet->outputs[lane]);
      octet->adjacent &= octet->output_start[lane] == octet->output_start[0] + lane;
    }
  }

  for (int burst = 0; burst < count; burst += BURST) {
    for (const Octet* octet = octets; octet < octets + octet_count; ++octet) {
      int position = burst;
      const int common_end = min(burst + BURST, octet->end);
      if (octet->adjacent) {
        for (; position < common_end; ++position) {
          vstore8(*at(octet, position), 0, output + octet->output_start[0] + position * step);
        }
      } else if (step == 1) {
        for (; position + 8 <= common_end; position += 8) {
          REAL8 square[8];
#pragma unroll
          for (int i = 0; i < 8; ++i) square[i] = *at(octet, position + i);
          transpose(square);
#pragma unroll
          for (int lane = 0; lane < 8; ++lane) {
            vstore8(square[lane], 0, output + octet->output_start[lane] + position);
          }
        }
      }
#pragma unroll 1
      for (int lane = 0; lane < 8 && position < burst + BURST; ++lane) {
        const int end = min(burst + BURST, octet->outputs[lane]);
#pragma unroll 1
        for (int i = position; i < end; ++i) {
          output[octet->output_start[lane] + i * step] = octet->values[i * LANES + lane];
        }
      }
    }
  }
}

#endif
