// What the compiler offers beyond OpenCL C 1.2. Only speed depends on it. Nothing here is part of
// the API.
#ifndef CLSIFT_COMPILER_H
#define CLSIFT_COMPILER_H

// GNU's attributes and built-in functions, which every compiler that stems from clang has.
#ifndef CLSIFT_DETAIL_HAS_GNU
#if defined(__clang__) || defined(__GNUC__) || defined(__has_attribute) || \
    defined(__NV_CL_C_VERSION) || defined(cl_nv_pragma_unroll)
#define CLSIFT_DETAIL_HAS_GNU 1
#else
#define CLSIFT_DETAIL_HAS_GNU 0
#endif
#endif

#if CLSIFT_DETAIL_HAS_GNU
#define CLSIFT_DETAIL_ATTRIBUTE(attributes) __attribute__(attributes)
#define CLSIFT_DETAIL_IS_CONSTANT(value) __builtin_constant_p(value)
#else
#define CLSIFT_DETAIL_ATTRIBUTE(attributes)
#define CLSIFT_DETAIL_IS_CONSTANT(value) 0
#endif

// A driver that compiles to SPIR first does not say what it compiles for.
#ifndef CLSIFT_DETAIL_ON_CPU
#if (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__arm__) || \
     defined(__powerpc64__) || defined(__riscv)) &&                                          \
    CLSIFT_DETAIL_HAS_GNU && !defined(__NV_CL_C_VERSION) && !defined(__AMDGPU__)
#define CLSIFT_DETAIL_ON_CPU 1
#else
#define CLSIFT_DETAIL_ON_CPU 0
#endif
#endif

#endif
