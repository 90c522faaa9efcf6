// What mini-gcov knows of a program: its functions' flow graphs, and its source files' lines.
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/base/vector.h"
#include "lib/c/coverage_format.h"

#include <time.h>

typedef struct Settings {
    bool all_blocks, branches, branch_counts, unconditional, block_numbers;
    bool function_summaries, human_readable, demangles, shows_progress;
    bool json, no_output, to_standard_output, relative_only;
    bool long_names, preserves_paths, hashes_names;
    const char *object_place, *source_prefix; // or NULL
} Settings;

extern Settings settings;

typedef struct Block Block;
typedef struct Source Source;

typedef struct Arc {
    Block *from, *to;
    unsigned flags; // GcovArcFlags
    int64_t count;
    int64_t unspent; // what is left of that, while the cycles of a line are counted
    bool is_known;
    bool is_call; // it counts the times that a call did not return
    bool is_throw, is_unconditional;
} Arc;

typedef VECTOR(Arc *) Arcs;

// Some of a block's lines, which are all in one file.
typedef struct Run {
    Source *source;
    VECTOR(uint32_t) lines; // sorted
} Run;

struct Block {
    Arcs ways_in, ways_out;
    VECTOR(Run) runs;
    int64_t count;
    uint32_t number;
    uint32_t unknown_in, unknown_out;
    bool is_known, makes_call, follows_call;
    bool is_exceptional; // only an exception leads here

    // For the search for cycles.
    const struct Line *line;
    uint32_t next_way, depth;
};

typedef struct Line {
    uint32_t number;
    int64_t count;
    VECTOR(Block *) blocks; // those that end on it
    bool has_unexecuted_block, is_unexceptional;
} Line;

// The lines that have code. They are made in any order, and then sorted.
typedef struct Lines {
    Map by_number;
    VECTOR(Line *) sorted;
} Lines;

typedef struct Tally {
    uint64_t lines, lines_run;
    uint64_t branches, branches_run, branches_taken;
    uint64_t calls, calls_run;
} Tally;

typedef struct Function {
    const char *name;
    uint32_t identity, line_checksum, graph_checksum;
    Source *source;
    uint32_t start_line, start_column, end_line, end_column;
    uint32_t order; // among all that were read
    Block *blocks;
    uint32_t block_count, blocks_run;
    Arcs counted; // in the order of their counters
    bool is_artificial;
    // Several functions start on its line, as when a macro makes them or several objects have one
    // header's. Each then has lines of its own.
    bool is_in_group;
    Lines own_lines;
    Tally tally;
} Function;

typedef VECTOR(Function *) Functions;

struct Source {
    const char *path, *shown_name;
    Functions functions; // by their starts
    Lines lines;
    Tally tally;
    bool is_newer; // than its notes
};

// All that goes into one report.
typedef struct Program {
    Functions functions;
    VECTOR(Source *) sources;
    Map sources_by_path;
    // Of the object that was read last.
    const char *operand, *notes_path, *counts_path, *folder;
    time_t notes_time;
    uint32_t version, runs;
    bool has_counts;
} Program;

// ---- read.c

// Reads `notes_path` and `counts_path`. What is wrong with them is reported.
void read_object(Program *program);

// ---- solve.c

// Works out the count of every arc and block. False if the graph does not allow that.
bool solve_function(Function *function);

// Counts wrap round, since a damaged file may hold any.
static inline int64_t plus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t minus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

// ---- lines.c

void count_lines(Program *program);
Line *find_line(const Lines *lines, uint32_t number); // or NULL

// ---- listing.c and json.c

void put_listing(Buffer *out, const Program *program, const Source *source, bool is_of_one_object);
void put_percentage(Buffer *out, int64_t part, int64_t whole, int decimals);
const char *shown_function_name(const Function *function);
void put_json(Buffer *out, const Program *program);
void write_compressed(const char *path, const Buffer *contents);

// ---- names.c. Each name is a new string.

char *tidy_path(const char *path);
char *name_object_file(const char *operand, const char *suffix);
char *name_listing(const char *operand, const Source *source);
char *name_json_file(const char *operand);

static inline bool is_reported(const Source *source) {
    return !settings.relative_only || source->shown_name[0] != '/';
}
