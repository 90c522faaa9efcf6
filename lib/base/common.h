// The few headers, macros and one-line functions that nearly every file of mini wants.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// `alignment` is a power of two.
static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

static inline bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

static inline bool fits_int8(int64_t value) {
    return value == (int8_t)value;
}

static inline bool fits_int32(int64_t value) {
    return value == (int32_t)value;
}

// Whether `size` bytes at `offset` lie within `total` bytes. It cannot overflow, so it is safe on
// numbers read from a file.
static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t total) {
    return offset <= total && size <= total - offset;
}

// Little-endian loads and stores at any alignment.

static inline uint16_t load16(const void *at) {
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t load32(const void *at) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint64_t load64(const void *at) {
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void store32(void *at, uint32_t value) {
    memcpy(at, &value, sizeof value);
}

static inline void store64(void *at, uint64_t value) {
    memcpy(at, &value, sizeof value);
}

// For qsort and bsearch.
static inline int compare_uint32s(const void *a, const void *b) {
    return (load32(a) > load32(b)) - (load32(a) < load32(b));
}
