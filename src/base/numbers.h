/* Small arithmetic that every topic uses. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include <math.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CACHE_LINE_BYTES 64

/* Times are microseconds since 2000-01-01 UTC, as in PostgreSQL. */
#define MICROS_PER_MILLI INT64_C(1000)
#define MICROS_PER_SECOND INT64_C(1000000)
#define MICROS_PER_DAY (86400 * MICROS_PER_SECOND)
#define MILLIS_PER_SECOND INT64_C(1000)

static inline int64_t
min_i64(int64_t a, int64_t b)
{
	return a < b ? a : b;
}

static inline int64_t
max_i64(int64_t a, int64_t b)
{
	return a > b ? a : b;
}

static inline int
compare_i64(int64_t a, int64_t b)
{
	return (a > b) - (a < b);
}

static inline int64_t
floor_divide(int64_t value, int64_t divisor)
{
	return value / divisor - (value % divisor < 0);
}

static inline double
ratio_or_nan(double part, double whole)
{
	return whole > 0 ? part / whole : NAN;
}

static inline double
millis_to_seconds(int64_t millis)
{
	return (double) millis / MILLIS_PER_SECOND;
}

static inline double
micros_to_seconds(int64_t micros)
{
	return (double) micros / MICROS_PER_SECOND;
}

/* The SplitMix64 finalizer: every input bit affects every output bit. */
static inline uint64_t
scramble_u64(uint64_t value)
{
	value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
	value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
	return value ^ (value >> 31);
}

#endif
