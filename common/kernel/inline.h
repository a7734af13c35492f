// How per-pixel code is declared, for either compiler.
//
//   JV_INLINE           Is copied into each caller, so that its constant arguments cost nothing.
//   JV_CONSTANT         The same, and CUDA C++ can use its result as the size of an array.
//   JV_OUTLINE          Stays one function. It is for long code that seldom runs.
//   JV_OUTLINE_ON_CPU   Stays one function on the CPU, where a call is cheap and each copy takes
//                       long to compile. On the GPU it is copied, because a call would move the
//                       kernel parameters and the orbit from fast memory to slow.
//   JV_ON_GPU           Lets GPU code go straight to what such a function would choose.
//   JV_UNROLL           The loop that follows is written out in full.
//   JV_KEEP_LOOP        It stays a loop.
//   JV_UNROLL_ON_GPU    It is written out on the GPU, and stays a loop on the CPU. A CPU counts and
//                       branches while it waits for the arithmetic, so the loop costs it nothing.
//   JV_UNROLL_BY_4_ON_GPU   The same, but the GPU writes out only four rounds at a time.
//   JV_SELDOM(x)        The condition x is usually false.
#pragma once

#define JV_SELDOM(condition) __builtin_expect(!!(condition), 0)

#ifdef __CUDACC__
#define JV_ON_GPU true
#define JV_INLINE static __device__ __forceinline__
#define JV_CONSTANT JV_INLINE constexpr
#define JV_OUTLINE [[maybe_unused]] static __device__ __noinline__
#define JV_OUTLINE_ON_CPU JV_INLINE
#define JV_UNROLL _Pragma("unroll")
#define JV_UNROLL_BY_4_ON_GPU _Pragma("unroll 4")
#define JV_KEEP_LOOP _Pragma("unroll 1")
#define JV_UNROLL_ON_GPU JV_UNROLL
#else
#define JV_ON_GPU false
#define JV_INLINE [[gnu::always_inline, maybe_unused]] static inline
#define JV_CONSTANT JV_INLINE
#if __has_c_attribute(gnu::noclone) // Or GCC would compile a copy for each constant argument.
#define JV_OUTLINE [[gnu::noinline, gnu::noclone, maybe_unused]] static
#else
#define JV_OUTLINE [[gnu::noinline, maybe_unused]] static
#endif
#define JV_OUTLINE_ON_CPU JV_OUTLINE
#define JV_UNROLL _Pragma("GCC unroll 32")
#define JV_UNROLL_BY_4_ON_GPU JV_KEEP_LOOP
#define JV_KEEP_LOOP _Pragma("GCC unroll 1")
#define JV_UNROLL_ON_GPU JV_KEEP_LOOP
#endif
