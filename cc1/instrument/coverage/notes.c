// The file of notes, whose format is in lib/c/coverage_format.h.
#include "cc1/instrument/coverage/unit.h"
#include "cc1/ir/report.h"
#include "lib/base/file.h"
#include "lib/base/intern.h"
#include "lib/base/output.h"

static Arena paths;

static void put_word(Buffer *buffer, uint32_t word) {
    put_little_endian(buffer, word, GCOV_WORD_SIZE);
}

static void put_sized_string(Buffer *buffer, const char *string) {
    put_word(buffer, strlen(string) + 1);
    put_bytes(buffer, string, strlen(string) + 1);
}

// Returns where its contents start, for end_record.
static size_t begin_record(Buffer *notes, uint32_t tag) {
    put_word(notes, tag);
    put_word(notes, 0);
    return notes->length;
}

static void end_record(Buffer *notes, size_t start) {
    for (size_t i = 0; i < GCOV_WORD_SIZE; i++)
        notes->bytes[start - GCOV_WORD_SIZE + i] = (char)((notes->length - start) >> 8 * i);
}

static const char *working_folder(void) {
    static const char *folder;
    if (!folder)
        folder = origin_working_folder(ir_origins);
    return folder ? folder : ".";
}

static char *absolute_path(const char *path) {
    return *path == '/' ? format_string("%s", path)
                        : format_string("%s/%s", working_folder(), path);
}

static void put_source_name(Buffer *notes, const char *file) {
    char *whole = options.profiling.names_absolute_paths ? absolute_path(file) : NULL;
    put_sized_string(notes, mapped_path(&paths, whole ? whole : file));
    free(whole);
}

static void put_arcs(Buffer *notes, const Graph *graph) {
    for (const Arc *arc = graph->arcs.items, *end = VECTOR_END(graph->arcs); arc < end;) {
        size_t start = begin_record(notes, GCOV_ARCS);
        Node from = arc->from;
        put_word(notes, from);
        for (; arc < end && arc->from == from; arc++) {
            put_word(notes, arc->to);
            put_word(notes, arc->flags);
        }
        end_record(notes, start);
    }
}

// Writes a run of lines of one node and one file, each once. Returns the end of the run.
static const NodeLine *put_run(Buffer *notes, const NodeLine *first, const NodeLine *end) {
    static VECTOR(uint32_t) numbers;
    const char *file = origin_line(ir_origins, first->location).file;
    const NodeLine *line = first;
    for (numbers.count = 0; line < end && line->node == first->node; line++) {
        SourceLine place = origin_line(ir_origins, line->location);
        if (place.file != file)
            break;
        VECTOR_PUSH(numbers, place.line);
    }
    VECTOR_SORT(numbers, compare_uint32s);
    put_word(notes, 0);
    put_source_name(notes, file);
    for (size_t i = 0; i < numbers.count; i++)
        if (numbers.items[i] != (i ? numbers.items[i - 1] : 0))
            put_word(notes, numbers.items[i]);
    return line;
}

static void put_lines(Buffer *notes, const Graph *graph) {
    for (const NodeLine *line = graph->lines.items, *end = VECTOR_END(graph->lines); line < end;) {
        size_t start = begin_record(notes, GCOV_LINES);
        Node node = line->node;
        put_word(notes, node);
        while (line < end && line->node == node)
            line = put_run(notes, line, end);
        put_word(notes, 0);
        put_word(notes, 0);
        end_record(notes, start);
    }
}

static uint32_t checksum_of_graph(const Graph *graph) {
    uint64_t hash = graph->node_count;
    for (const Arc *arc = graph->arcs.items; arc < VECTOR_END(graph->arcs); arc++)
        hash = hash_mix(hash_mix(hash, (uint64_t)arc->from << 32 | arc->to), arc->flags);
    return hash;
}

// It comes from the name alone, so that a profile outlasts changes to the rest of the file.
static uint32_t new_identity(const char *name) {
    static Interner taken = {.record_size = sizeof(Interned)};
    uint32_t identity = text_hash(text_of(name)) & INT32_MAX;
    Text key = {(const char *)&identity, sizeof identity};
    while (!identity || interner_find(&taken, key))
        identity++;
    intern(&taken, key);
    return identity;
}

CountedFunction note_function(CountedUnit *unit, const IrFunction *function, const Graph *graph) {
    Buffer *notes = &unit->notes;
    const char *name = function->symbol->name;
    Place first = origin_place(ir_origins, function->location, function->location + 1);
    Place last = origin_place(ir_origins, function->end_location, function->end_location + 1);
    CountedFunction counted = {.identity = new_identity(name),
                               .line_checksum = hash_mix(text_hash(text_of(name)), first.line),
                               .graph_checksum = checksum_of_graph(graph)};
    size_t start = begin_record(notes, GCOV_FUNCTION);
    put_word(notes, counted.identity);
    put_word(notes, counted.line_checksum);
    put_word(notes, counted.graph_checksum);
    put_sized_string(notes, name);
    put_word(notes, false);
    put_source_name(notes, first.file);
    put_word(notes, first.line);
    put_word(notes, first.column);
    put_word(notes, string_equal(first.file, last.file) ? MAX(last.line, first.line) : first.line);
    put_word(notes, last.column);
    end_record(notes, start);

    start = begin_record(notes, GCOV_BLOCKS);
    put_word(notes, graph->node_count);
    end_record(notes, start);
    put_arcs(notes, graph);
    put_lines(notes, graph);
    arena_reset(&paths);
    return counted;
}

// ---- The files' names

static const char *name_with_suffix(const char *suffix) {
    if (options.profiling.stem)
        return format_string("%s%s", options.profiling.stem, suffix);
    return beside_output(suffix);
}

// Under -fprofile-dir a relative name becomes one word, with # for each slash, as gcc has it.
char *name_counts_file(void) {
    const char *name = name_with_suffix(".gcda");
    char *whole = absolute_path(name);
    const char *folder = options.profiling.counts_folder;
    if (folder) {
        Buffer path = {0};
        put_format(&path, "%s/", folder);
        for (const char *at = whole; *at; at++) {
            if (*name != '/' && starts_with(at, "/../")) {
                put_string(&path, "#^");
                at += 2;
            } else {
                put_char(&path, *name != '/' && *at == '/' ? '#' : *at);
            }
        }
        free(whole);
        whole = buffer_string(&path);
    }
    return whole;
}

void write_notes(const CountedUnit *unit) {
    const char *path = options.profiling.notes_file;
    Output *output = output_open(path ? path : name_with_suffix(".gcno"), OUTPUT_PLAIN);
    Buffer *out = &output->buffer;
    put_word(out, GCOV_NOTES_MAGIC);
    put_word(out, GCOV_VERSION);
    put_word(out, unit->stamp);
    put_word(out, 0);
    put_sized_string(out, mapped_path(&paths, working_folder()));
    put_word(out, true); // a line may be marked as having a block that never ran
    if (unit->notes.length)
        output_write(output, unit->notes.bytes, unit->notes.length);
    output_close(output);
}
