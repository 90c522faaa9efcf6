// -fprofile-use. The function is lowered, and its graph drawn, just as when it was given counters.
// So the counters in the file of counts belong to the same arcs, the other arcs follow from them,
// and each edge of the IR learns how often it was taken.
//
// The optimiser takes all this only as a guess about what is likely. Whatever the file holds, the
// program means the same.
#include "cc1/instrument/coverage/unit.h"
#include "cc1/sema/messages/report.h"
#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/dwarf/reader.h"

// Code is hot if it ran at least once for so many runs of the hottest in the program.
enum { HOT_FRACTION = 5000, LEAST_HOT_COUNT = 16 };

// ---- The file

typedef struct Counters {
    const char *bytes; // NULL if all are zero
    uint32_t count;
} Counters;

typedef struct Record {
    uint32_t identity, line_checksum, graph_checksum;
    Counters arcs, callees;
} Record;

static struct {
    const char *path; // NULL until it has been looked for
    bool is_usable;
    float hot_count;
    Map records; // by identity
    Arena arena;
} profile;

static Text key_of(const uint32_t *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

static uint32_t read_word(Reader *reader) {
    return read_fixed(reader, GCOV_WORD_SIZE);
}

static Record *read_function(Reader *part) {
    Record *record = ARENA_NEW(&profile.arena, Record);
    record->identity = read_word(part);
    record->line_checksum = read_word(part);
    record->graph_checksum = read_word(part);
    map_put(&profile.records, key_of(&record->identity), record);
    return record;
}

// False if the file is damaged or cut short.
static bool read_records(Reader *reader) {
    Record *record = NULL;
    for (uint32_t tag; (tag = read_word(reader));) {
        uint32_t size = read_word(reader);
        bool is_all_zero = size > INT32_MAX;
        Reader part = read_part(reader, is_all_zero ? 0 : size);
        if (tag == GCOV_SUMMARY) {
            read_word(&part);
            uint32_t hot_count = read_word(&part) / HOT_FRACTION;
            profile.hot_count = (float)MAX(hot_count, LEAST_HOT_COUNT);
        } else if (tag == GCOV_FUNCTION) {
            record = size ? read_function(&part) : NULL;
        } else if (record && (tag == GCOV_COUNTS || tag == GCOV_CALLEES)) {
            *(tag == GCOV_COUNTS ? &record->arcs : &record->callees) =
                (Counters){is_all_zero ? NULL : (const char *)part.at,
                           (is_all_zero ? -size : size) / GCOV_COUNT_SIZE};
        }
    }
    return !reader->input->is_damaged && profile.hot_count;
}

PRINTF_LIKE(2) static void warn_of_file(Warning warning, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warning_report_list(warning, NULL, format, arguments);
    va_end(arguments);
}

static void open_profile(void) {
    profile.path = options.profiling.used_file ? options.profiling.used_file : name_counts_file();
    File file;
    if (!file_read_regular(&file, profile.path)) {
        warn_of_file(WARNING_MISSING_PROFILE,
                     "there is no profile %s; build with -fprofile-generate and run the program",
                     profile.path);
        return;
    }
    DwarfInput input = {0};
    Reader reader = reader_over(&input, (Text){file.bytes, file.size});
    bool is_ours = read_word(&reader) == GCOV_COUNTS_MAGIC && read_word(&reader) == GCOV_VERSION;
    read_part(&reader, (size_t)2 * GCOV_WORD_SIZE); // the stamp and the checksum
    profile.is_usable = is_ours && read_records(&reader);
    if (!profile.is_usable)
        warn_of_file(WARNING_COVERAGE_MISMATCH,
                     "the profile %s is damaged or from another compiler, and is not used",
                     profile.path);
}

static const uint64_t *values_of(Counters counters, Arena *arena) {
    uint64_t *values = ARENA_ARRAY(arena, uint64_t, counters.count);
    DwarfInput input = {0};
    if (!counters.bytes)
        return values;
    Reader reader =
        reader_over(&input, (Text){counters.bytes, (size_t)counters.count * GCOV_COUNT_SIZE});
    for (uint32_t i = 0; i < counters.count; i++)
        values[i] = read_fixed(&reader, GCOV_COUNT_SIZE);
    return values;
}

// ---- Edges

static uint32_t count_counters(const Graph *graph) {
    uint32_t count = 0;
    for (size_t i = 0; i < graph->arcs.count; i++)
        count += !(graph->arcs.items[i].flags & GCOV_ON_TREE);
    return count;
}

// An arc to the exit may be negative, since setjmp and fork return more often than they are called.
static bool adds_up(const Graph *graph, const int64_t *counts) {
    for (size_t i = 0; i < graph->arcs.count; i++)
        if (counts[i] < 0 && !(graph->arcs.items[i].flags & GCOV_FAKE))
            return false;
    return true;
}

// The edges of one arc share its count. A block gets counts only if all its edges have one.
static void count_edges(IrFunction *function, const Graph *graph, const int64_t *counts) {
    uint32_t *known = ARENA_ARRAY(&function->arena, uint32_t, function->blocks.count);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = &graph->arcs.items[i];
        float count = (float)MAX(counts[i], 0);
        if (arc->from == GCOV_ENTRY_BLOCK || count)
            function->profile.calls = MAX(function->profile.calls, arc->from ? 1 : count);
        for (uint32_t k = 0; k < arc->passage_count; k++) {
            Edge edge = graph->passages.items[arc->first_passage + k].edge;
            Block *block = ir_block(function, edge.from);
            if (block->successor_count < 2)
                continue;
            if (!known[edge.from]++)
                block->counts = ARENA_ARRAY(&function->arena, float, block->successor_count);
            block->counts[edge.index] = count / (float)arc->passage_count;
        }
    }
    FOR_EACH_BLOCK (id, function)
        if (known[id] != ir_block(function, id)->successor_count)
            ir_block(function, id)->counts = NULL;
}

// ---- Calls through pointers

static void note_likely_callees(IrCall *call, const uint64_t *counters) {
    IrLikelyCallee *likely = call->likely_callees;
    uint64_t total = counters[0];
    for (const uint64_t *pair = counters + 2; pair < counters + GCOV_COUNTS_PER_CALL; pair += 2) {
        if (pair[1] > total || (float)pair[1] < profile.hot_count)
            continue;
        IrLikelyCallee callee = {pair[0], (uint32_t)(100 * (double)pair[1] / (double)total)};
        for (int i = 0; i < IR_LIKELY_CALLEES; i++) {
            IrLikelyCallee rival = likely[i];
            if (callee.percent > rival.percent) {
                likely[i] = callee;
                callee = rival;
            }
        }
    }
}

static void count_calls(IrFunction *function, Counters callees) {
    const uint64_t *counters = values_of(callees, &function->arena);
    uint32_t used = 0;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (!is_call_through_pointer(function, value) ||
                used + GCOV_COUNTS_PER_CALL > callees.count)
                continue;
            note_likely_callees(ir_at(function, value)->call, counters + used);
            used += GCOV_COUNTS_PER_CALL;
        }
    }
}

// ---- A function

void apply_profile(IrFunction *function, const Graph *graph, const CountedFunction *counted) {
    if (!profile.path)
        open_profile();
    if (!profile.is_usable)
        return;
    const char *name = function->symbol->name;
    const Record *record = map_get(&profile.records, key_of(&counted->identity));
    if (!record) {
        warning_at(WARNING_MISSING_PROFILE, function->location,
                   "the profile %s has no counts for '%s'", profile.path, name);
        return;
    }
    if (record->graph_checksum != counted->graph_checksum ||
        record->arcs.count != count_counters(graph)) {
        warning_at(WARNING_COVERAGE_MISMATCH, function->location,
                   "'%s' has changed since the profile %s was made, so its counts are not used",
                   name, profile.path);
        return;
    }
    const int64_t *counts =
        solve_tree(graph, values_of(record->arcs, &function->arena), &function->arena);
    if (!options.profiling.corrects_counts && !adds_up(graph, counts)) {
        if (warning_at(WARNING_COVERAGE_MISMATCH, function->location,
                       "the counts for '%s' do not add up, so they are not used", name))
            note_at(function->location, "if threads lost some, train with -fprofile-update=atomic, "
                                        "or use them anyway with -fprofile-correction");
        return;
    }
    function->profile =
        (IrProfile){.hot_count = profile.hot_count, .identity = GCOV_CALLEE(record)};
    count_edges(function, graph, counts);
    if (record->callees.bytes)
        count_calls(function, record->callees);
    // An inline definition may have had no calls only because they all went to the external one.
    if (!function->profile.calls && (options.profiling.is_partial || function->is_inline_only))
        function->profile = (IrProfile){0};
}
