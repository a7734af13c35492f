// How per-pixel code is declared, for either compiler. JV_OUTLINE is for long code that seldom
// runs.
#pragma once

#ifdef __CUDACC__
#define JV_INLINE static __device__ __forceinline__
#define JV_OUTLINE [[maybe_unused]] static __device__ __noinline__
#define JV_UNROLL _Pragma("unroll")
#define JV_KEEP_LOOP _Pragma("unroll 1")
#else
#define JV_INLINE [[gnu::always_inline, maybe_unused]] static inline
#define JV_OUTLINE [[gnu::noinline, maybe_unused]] static
#define JV_UNROLL _Pragma("GCC unroll 32")
#define JV_KEEP_LOOP _Pragma("GCC unroll 1")
#endif
