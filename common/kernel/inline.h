// How per-pixel code is declared, for either compiler. JV_OUTLINE is for long code that seldom
// runs.
#pragma once

#ifdef __CUDACC__
#define JV_INLINE static __device__ __forceinline__
#define JV_OUTLINE static __device__ __noinline__ __attribute__((unused))
#define JV_UNROLL _Pragma("unroll")
#define JV_KEEP_LOOP _Pragma("unroll 1")
#else
#define JV_INLINE static inline __attribute__((always_inline, unused))
#define JV_OUTLINE static __attribute__((noinline, unused))
#define JV_UNROLL _Pragma("GCC unroll 32")
#define JV_KEEP_LOOP _Pragma("GCC unroll 1")
#endif
