// What the host tells the kernels of the filter. The host includes this file too.
#ifndef FILTER_ARGUMENTS_H
#define FILTER_ARGUMENTS_H

// The outputs that share one byte of a buffer of gaps.
enum { GAP_SEGMENT = 256 };

typedef struct {
  cl_long window;
  cl_long lead;        // Output j comes from samples j - lead to j - lead + window - 1,
  cl_long before;      // and belongs to sample j - lead + before.
  cl_ulong fill_bits;  // The padding of EDGE_CONSTANT, and NaN for EDGE_SHRINK.
  cl_int edge;
  cl_int residual;
} Sliding;

// For finish.cl: what an output holds.
enum { THE_STATISTIC, THE_RESIDUAL, THE_RATIO };

// How a network for complete windows finds the quantiles of windows with gaps. Each missing sample
// becomes a filler: -infinity for a share of them, evenly spread, and else +infinity. A window with
// L low fillers then has its real rank r at L + r, which the share keeps within a few ranks.
typedef struct {
  cl_int first_rank;
  cl_int ranks;       // For a quantile or a cut, at most MOST_FILLED_RANKS.
  cl_uint low_share;  // In units of 2^-SHARE_BITS.
  cl_int is_exact;    // The share is the quantile or the trim, and a float holds its multiples.
} Filling;

enum { MOST_FILLED_RANKS = 4, SHARE_BITS = 16 };

// general/tiles.cl and general/lanes.cl make several quantiles at once; the latter for windows
// whose families need one halving at most.
enum { MOST_SHARED_PLANES = 3, LARGEST_SHARED_FAMILY = 256, WIDEST_SHARED_WINDOW = 767 };

typedef struct {
  cl_ulong proportion;
  Filling filling;
} Plane;

// A mean has one in the output, but two here: those of its lower and its higher cut.
typedef struct {
  cl_long count;
  cl_long stride;  // In the output.
  Plane plane[MOST_SHARED_PLANES];
} Planes;

// For lanes/kernel.h.
typedef struct {
  cl_long segments;    // In a signal.
  cl_int segment;      // Outputs in a segment.
  cl_int bundles;      // For one work-item.
  cl_int pitch;        // Vectors from one bundle to the next.
  cl_int length;       // Those for its samples. The results of further planes follow them,
  cl_int plane_pitch;  // so many for each.
  cl_int interleaved;  // Adjacent lanes take adjacent signals.
  cl_int family;       // Windows that share a core.
  cl_short has_gaps;
  cl_short is_summed;
  Planes planes;
} Bundling;

// The most windows of general/lanes.cl that share a core, and the longest core.
enum { LARGEST_LOOPED_FAMILY = 1024, LONGEST_CORE = 1024 };
// A mean's two cuts share their sorts in families up to this.
enum { LARGEST_FAMILY_OF_CUTS = 512 };
enum { WIDEST_LOOPED_WINDOW = LARGEST_LOOPED_FAMILY + LONGEST_CORE - 1 };

// For general/sorted.cl.
enum { WIDEST_SORTED_WINDOW = 512 };

// For general/apart.cl.
enum { WIDEST_WINDOW_APART = 2048 };

// For general/scans.cl: its widest window that fits a tile, and how it goes through a wider one.
enum { WIDEST_TILED_SCAN = 512, SCAN_STEP = 128, MOST_SCAN_STEPS = 512 };

// For general/teams.cl: log2 of the outputs of one work-item, and the room for a summary.
enum { ITEM_SCAN_LOG2 = 4, SUMMARY_VALUES = 4 };

typedef struct {
  cl_long row_tiles;
  cl_long column_tiles;
  cl_long blocks;  // Summaries of each signal in the workspace; 0 for none.
  cl_int rows;     // Signals in a tile.
  cl_int columns;  // Work-items along each of them, a power of two.
  cl_int family;   // Work-items whose windows share a core, a power of two.
  cl_int pitch;    // In local memory, from one signal to the next.
  cl_int interleaved;
  cl_int unused;  // Rusticl refuses a struct argument that ends in padding.
} ScanTiling;

// For marks.h: which of so many samples are missing.
enum { WORD_MARKS = 32 };

typedef struct {
  cl_uint missing;  // A bit for each.
  cl_uint earlier;  // How many are missing before them.
} Marks;

// For network/tiles.cl. So many work-items may move adjacent samples; many need a step of 1.
enum { FEW_ABREAST = 8, MANY_ABREAST = 32 };

typedef struct {
  cl_long row_tiles;
  cl_long column_tiles;
  cl_int rows;     // Signals in a tile.
  cl_int columns;  // Work-items along each of them.
  cl_int input_pitch;
  cl_int output_pitch;
  cl_int abreast;  // 1, FEW_ABREAST or MANY_ABREAST.
  cl_int marks_pitch;
} NetworkTiling;

// For `general`; see general/tape.h.
typedef struct {
  cl_long length;
  cl_long segment_length;
  cl_long row_segments;
  cl_long rows_first;  // Whether a segment is followed by the same part of the next row.
} Tape;

// The windows of one launch, in tiles.
typedef struct {
  cl_long first;
  cl_long end;
  cl_long step;     // On the tape, from one tile to the next.
  cl_long windows;  // In a whole tile.
  cl_long pitch;    // In the workspace's samples and cuts, from one tile to the next.
} TapeTiling;

// For general/queries.h.
typedef struct {
  cl_ulong proportions[MOST_QUANTILES];  // Of each plane of the output.
  cl_long planes;
  cl_long plane_stride;
  cl_long range_stride;  // From one range to the next,
  cl_long range_step;    // and from its begin to its end.
  cl_long origin;        // What the ranges call the input's first sample.
  cl_long has_ranges;
  cl_int has_places;  // The ranges are the entries of left_out.h.
  cl_int results;     // Of the estimator, which get a plane each.
} Queries;

// For general/steps.h: so many steps meet all the ranges that begin at some positions.
#define STEPS_TO_COVER(positions, longest) (2 * (positions) + (longest))

// Where the arrays of general/cursors.cl lie in a work-item's part of the workspace, in bytes.
typedef struct {
  cl_long cuts;  // Until they are found, the sort's scratch.
  cl_long samples;
  cl_long sorted;
  cl_long ranks;
  cl_long set;
  cl_long end;
} CursorOffsets;

// The words of a set of general/rank_set.h, of its summary, and of the summary's summary.
#define SET_WORDS(ranks) ((ranks) / 64 + 1)
#define SUMMARY_WORDS(ranks) SET_WORDS(SET_WORDS(ranks))
#define ALL_SET_WORDS(ranks) \
  (SET_WORDS(ranks) + SUMMARY_WORDS(ranks) + SET_WORDS(SUMMARY_WORDS(ranks)))

// A work-item records half a word of a wavelet matrix.
enum { ITEM_CODES = 16, WORD_CODES = 32 };

// In `x`, a set bit for each of 32 codes that has a 0; in `y`, the zeros up to the word's end. A
// level ends with a word of no codes.
typedef cl_uint2 LevelWord;
#define WORDS_IN_LEVEL(codes) ((codes) / WORD_CODES + 1)

#endif
