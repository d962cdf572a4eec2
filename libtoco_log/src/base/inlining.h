#ifndef LIBTOCO_LOG_SRC_BASE_INLINING_H_
#define LIBTOCO_LOG_SRC_BASE_INLINING_H_

// Inlines every call in a hot function. GCC stops inlining by itself once a
// translation unit is large, as that of a whole folder is. Use it only where a
// benchmark shows a gain: it slows the build, and far more so with a sanitizer.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TOCO_INLINE_CALLS
#else
#define TOCO_INLINE_CALLS [[gnu::flatten]]
#endif

// Keeps TOCO_INLINE_CALLS from inlining a function that the hot path seldom
// reaches, or that is large and has several callers.
#define TOCO_NOT_INLINED [[gnu::noinline]]

#endif  // LIBTOCO_LOG_SRC_BASE_INLINING_H_
