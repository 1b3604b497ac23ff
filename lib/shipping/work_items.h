// OpenCL's work-items, for groups of one item that run as plain functions on the host's threads.
// lib/runtime/builtin/chain.cpp has the three functions, whose results hold for a whole launch.

__attribute__((const)) long* clsift_group(void);  // Its number, and then the number of groups.
__attribute__((const)) int clsift_folded(int number);
__attribute__((malloc, assume_aligned(128))) void* clsift_scratch(int slot);

// A mark, by which the kernel gets its entry.
#define kernel CLSIFT_KERNEL
#define reqd_work_group_size(...)
// A kernel's own local variables would be static, and so shared by all threads.
#define local private
#define barrier(flags) ((void)0)

#define get_group_id(dimension) ((size_t)clsift_group()[0])
#define get_num_groups(dimension) ((size_t)clsift_group()[1])
#define get_global_id(dimension) get_group_id(dimension)
#define get_global_size(dimension) get_num_groups(dimension)
#define get_local_id(dimension) ((size_t)0)
#define get_local_size(dimension) ((size_t)1)

#define LARGE_ARRAY(type, name, count) IN_SLOT(type, name, count, __COUNTER__)
#define IN_SLOT(type, name, count, slot)                                                     \
  _Static_assert(slot < ARRAY_SLOTS && sizeof(type) * (count) <= SCRATCH_SLOT_BYTES, #name); \
  type* const name = clsift_scratch(slot)

// Threads share only global memory.
#define ATOMIC(T, name, result)                               \
  BUILT_IN T atomic_##name(volatile global T* place, T x) {   \
    return __atomic_fetch_##name(place, x, __ATOMIC_RELAXED); \
  }                                                           \
  BUILT_IN T atomic_##name(private T* place, T x) {           \
    const T old = *place;                                     \
    *place = result;                                          \
    return old;                                               \
  }
#define ATOMICS(T)        \
  ATOMIC(T, add, old + x) \
  ATOMIC(T, or, old | x)  \
  ATOMIC(T, xor, old ^ x) ATOMIC(T, min, min(old, x)) ATOMIC(T, max, max(old, x))
ATOMICS(int)
ATOMICS(uint)
#define atomic_inc(place) atomic_add(place, 1)
