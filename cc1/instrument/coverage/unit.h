// What coverage gathers about the whole file, and the two forms in which it leaves the compiler.
#pragma once

#include "cc1/instrument/coverage/graph.h"
#include "cc1/ir/sink.h"
#include "lib/base/buffer.h"

typedef struct CountedFunction {
    uint32_t identity, line_checksum, graph_checksum;
    uint32_t first_counter, counter_count;
    uint32_t callee_counter_count; // these come after the others
    IrSymbol *symbol;              // NULL if it has no address of its own
} CountedFunction;

typedef struct CountedUnit {
    VECTOR(CountedFunction) functions;
    IrSymbol *counters; // one array for all of them
    uint32_t counter_count;
    Buffer notes;   // their records
    uint32_t stamp; // which ties a file of counts to these notes
} CountedUnit;

// ---- notes.c

// Adds the function's records to the notes, and returns its identity and checksums.
CountedFunction note_function(CountedUnit *unit, const IrFunction *function, const Graph *graph);
void write_notes(const CountedUnit *unit);

// Where the program is to leave its counts, as a new string.
char *name_counts_file(void);

// ---- callees.c, for calls through pointers

static inline bool counts_callees(void) {
    return options.profiling.counts_arcs && options.profiling.counts_callees;
}

bool is_call_through_pointer(const IrFunction *function, Value value);

// Adds the code that counts the callees of each such call.
void count_callees(CountedUnit *unit, IrFunction *function);

// ---- feedback.c

// Gives the function the counts that a run of the program left for it, if there are any.
void apply_profile(IrFunction *function, const Graph *graph, const CountedFunction *counted);

// ---- records.c

// The counters, the records that describe them, and the code that hands those to the runtime.
void write_counters(const CountedUnit *unit, const IrSink *sink);
