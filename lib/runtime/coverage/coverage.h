// The runtime of -fprofile-arcs. Each object hands over a record of its counters as the program
// starts, and those are added to the object's .gcda file as it ends.
#pragma once

#include "lib/c/coverage_format.h"

#include <stdbool.h>
#include <stdint.h>

// ---- What the compiler writes, in cc1/instrument/coverage/records.c

typedef struct Counters {
    uint32_t count;
    int64_t *values;
} Counters;

typedef struct CountedFunction {
    const struct CountedUnit *unit;
    uint32_t identity, line_checksum, graph_checksum;
    Counters arcs;
} CountedFunction;

typedef struct CountedUnit {
    uint32_t version;
    struct CountedUnit *next;
    uint32_t stamp, checksum;
    const char *path;
    void (*mergers[GCOV_COUNTER_KINDS])(int64_t *values, uint32_t count);
    uint32_t function_count;
    const CountedFunction *const *functions;
} CountedUnit;

// ---- What programs and generated code call

void __gcov_init(CountedUnit *unit);
void __gcov_exit(void);
void __gcov_dump(void);  // writes the counts now, and not again unless they are reset
void __gcov_reset(void); // sets them to zero
void __gcov_merge_add(int64_t *values, uint32_t count);

// ---- Between these files

// Adds the unit's counts to its file. `runs` is 1 the first time that a process does so, and then
// 0.
void __mini_write_counts(const CountedUnit *unit, uint32_t runs);

// In a new process, whose other threads are gone, and whose counts so far are its parent's.
void __mini_count_for_child(void);
