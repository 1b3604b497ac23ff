// The types, constants and built-in functions of OpenCL C that the kernels use, for a clang that
// has no OpenCL headers or library. The macros as_TYPE and convert_TYPE come before this file.

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef __SIZE_TYPE__ size_t;

#define NAN __builtin_astype(0x7fffffff, float)
#define INFINITY __builtin_inff()
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_MANT_DIG __FLT_MANT_DIG__
#define DBL_MAX __DBL_MAX__
#define DBL_MIN __DBL_MIN__
#define DBL_MANT_DIG __DBL_MANT_DIG__
#define CHAR_MAX 127
#define SHRT_MAX 32767
#define INT_MAX 2147483647
#define LONG_MAX 0x7fffffffffffffffL
#define CHAR_MIN (-CHAR_MAX - 1)
#define SHRT_MIN (-SHRT_MAX - 1)
#define INT_MIN (-INT_MAX - 1)
#define LONG_MIN (-LONG_MAX - 1)
#define UCHAR_MAX 255
#define USHRT_MAX 65535
#define UINT_MAX 0xffffffffU
#define ULONG_MAX 0xffffffffffffffffUL

#define BUILT_IN static inline __attribute__((overloadable, always_inline))

// Each applies `f` to a type, the unsigned type of its size, and a number of lanes.
#define FOR_VECTORS(f, T, U) f(T, U, 2) f(T, U, 4) f(T, U, 8) f(T, U, 16)
#define FOR_SCALAR(f, T, U) f(T, U, )
#define FOR_WIDTHS(f, T, U) FOR_SCALAR(f, T, U) FOR_VECTORS(f, T, U)
#define OF_REALS(each, f) each(f, float, uint) each(f, double, ulong)
#define OF_SIGNS(each, f, T) each(f, T, u##T) each(f, u##T, u##T)
#define OF_INTEGERS(each, f) \
  OF_SIGNS(each, f, char) OF_SIGNS(each, f, short) OF_SIGNS(each, f, int) OF_SIGNS(each, f, long)
#define OF_ALL(each, f) OF_INTEGERS(each, f) OF_REALS(each, f)

#define VECTOR_TYPE(T, U, n) typedef T T##n __attribute__((ext_vector_type(n)));
OF_ALL(FOR_VECTORS, VECTOR_TYPE)
// OpenCL lacks these, which fill the widest registers with narrow values.
VECTOR_TYPE(uchar, , 32)
VECTOR_TYPE(uchar, , 64)
VECTOR_TYPE(ushort, , 32)
#define MOVES_OF(space, T, n)                                   \
  BUILT_IN T##n vload##n(size_t at, space const T* from) {      \
    return ((space const unaligned_##T##n*)from)[at];           \
  }                                                             \
  BUILT_IN void vstore##n(T##n lanes, size_t at, space T* to) { \
    ((space unaligned_##T##n*)to)[at] = lanes;                  \
  }
#define MOVES(T, U, n)                                                          \
  typedef T##n __attribute__((aligned(sizeof(T)), may_alias)) unaligned_##T##n; \
  MOVES_OF(global, T, n) MOVES_OF(private, T, n)
OF_ALL(FOR_VECTORS, MOVES)

#define CHOICES(T, U, n)                                                                  \
  BUILT_IN T##n min(T##n x, T##n y) { return y < x ? y : x; }                             \
  BUILT_IN T##n max(T##n x, T##n y) { return x < y ? y : x; }                             \
  BUILT_IN T##n clamp(T##n x, T##n least, T##n most) { return min(max(x, least), most); } \
  BUILT_IN T##n bitselect(T##n unset, T##n set, T##n mask) {                              \
    const U##n differing = as_##U##n(unset) ^ as_##U##n(set);                             \
    return as_##T##n((U##n)(as_##U##n(unset) ^ (differing & as_##U##n(mask))));           \
  }
OF_ALL(FOR_WIDTHS, CHOICES)

#define isnan(x)                     \
  ({                                 \
    const __auto_type tested_ = (x); \
    tested_ != tested_;              \
  })
#define REAL_FUNCTIONS(T, U, n)                                                  \
  BUILT_IN T##n fabs(T##n x) { return __builtin_elementwise_abs(x); }            \
  BUILT_IN T##n floor(T##n x) { return __builtin_elementwise_floor(x); }         \
  BUILT_IN T##n ceil(T##n x) { return __builtin_elementwise_ceil(x); }           \
  BUILT_IN T##n fmin(T##n x, T##n y) { return __builtin_elementwise_min(x, y); } \
  BUILT_IN T##n fmax(T##n x, T##n y) { return __builtin_elementwise_max(x, y); }
OF_REALS(FOR_WIDTHS, REAL_FUNCTIONS)

BUILT_IN float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
BUILT_IN double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
#define FUSED_LANES(T, U, n)                                                    \
  BUILT_IN T##n fma(T##n x, T##n y, T##n z) {                                   \
    _Pragma("unroll") for (int i = 0; i < n; ++i) x[i] = fma(x[i], y[i], z[i]); \
    return x;                                                                   \
  }
OF_REALS(FOR_VECTORS, FUSED_LANES)
BUILT_IN float sqrt(float x) { return __builtin_sqrtf(x); }
BUILT_IN double sqrt(double x) { return __builtin_sqrt(x); }
#define ROOTS(T, U, n)                                               \
  BUILT_IN T##n sqrt(T##n x) {                                       \
    _Pragma("unroll") for (int i = 0; i < n; ++i) x[i] = sqrt(x[i]); \
    return x;                                                        \
  }
OF_REALS(FOR_VECTORS, ROOTS)
BUILT_IN float ldexp(float x, int exponent) { return __builtin_ldexpf(x, exponent); }
BUILT_IN double ldexp(double x, int exponent) { return __builtin_ldexp(x, exponent); }

#define BIT_COUNTS(T, U, n)                                                             \
  BUILT_IN T popcount(T x) { return __builtin_popcountl((U)x); }                        \
  BUILT_IN T clz(T x) {                                                                 \
    if (x == 0) return 8 * sizeof x;                                                    \
    return sizeof x == 8 ? __builtin_clzl(x) : __builtin_clz((U)x) + 8 * sizeof x - 32; \
  }                                                                                     \
  BUILT_IN U abs(T x) { return x < 0 ? (U)0 - (U)x : (U)x; }
OF_INTEGERS(FOR_SCALAR, BIT_COUNTS)

#define ACROSS_LANES(T, U, n)                                            \
  BUILT_IN int any(T##n x) { return __builtin_reduce_or(x) < 0; }        \
  BUILT_IN int all(T##n x) { return __builtin_reduce_and(x) < 0; }       \
  BUILT_IN T##n popcount(T##n x) {                                       \
    _Pragma("unroll") for (int i = 0; i < n; ++i) x[i] = popcount(x[i]); \
    return x;                                                            \
  }                                                                      \
  BUILT_IN T##n clz(T##n x) {                                            \
    _Pragma("unroll") for (int i = 0; i < n; ++i) x[i] = clz(x[i]);      \
    return x;                                                            \
  }
OF_INTEGERS(FOR_VECTORS, ACROSS_LANES)

BUILT_IN uint mul_hi(uint x, uint y) { return (ulong)x * y >> 32; }
BUILT_IN ulong mul_hi(ulong x, ulong y) { return (unsigned __int128)x * y >> 64; }
BUILT_IN ulong upsample(uint high, uint low) { return (ulong)high << 32 | low; }
