// Reading the notes and the counts, whose formats are in lib/c/coverage_format.h.
#include "binutils/gcov/gcov.h"
#include "lib/base/file.h"
#include "lib/base/heap.h"
#include "lib/diag/diag.h"
#include "lib/dwarf/reader.h"

#include <errno.h>
#include <stdio.h>

static uint32_t read_word(Reader *reader) {
    return read_fixed(reader, GCOV_WORD_SIZE);
}

// NULL if its size is 0.
static const char *read_sized_string(Reader *reader) {
    uint32_t size = read_word(reader);
    Reader part = read_part(reader, size);
    return size ? read_string(&part) : NULL;
}

static const char *read_name(Reader *reader) {
    const char *name = read_sized_string(reader);
    return name ? name : "";
}

// Leaves the reader after the version. A file from another processor has its bytes reversed.
static bool read_heading(Reader *reader, const char *path, uint32_t magic, uint32_t *version) {
    uint32_t first = read_word(reader);
    reader->input->is_big_endian = first == __builtin_bswap32(magic);
    if (first != magic && !reader->input->is_big_endian) {
        report_error("%s is not a file of coverage %s", path,
                     magic == GCOV_NOTES_MAGIC ? "notes" : "counts");
        return false;
    }
    *version = read_word(reader);
    if (*version >> 16 == GCOV_VERSION >> 16)
        return true;
    report_error(
        "%s is not in the format of mini and gcc 12; use the gcov of the compiler that made it",
        path);
    return false;
}

// ---- The notes

static Source *source_named(Program *program, const char *name) {
    Source *source = map_get(&program->sources_by_path, text_of(name));
    if (source)
        return source;
    const char *path = tidy_path(name), *prefix = settings.source_prefix;
    source = map_get(&program->sources_by_path, text_of(path));
    if (!source) {
        source = allocate_zeroed(1, sizeof *source);
        source->path = source->shown_name = path;
        if (prefix && *prefix && starts_with(path, prefix) && path[strlen(prefix)] == '/')
            source->shown_name += strlen(prefix) + 1;
        VECTOR_PUSH(program->sources, source);
        map_put(&program->sources_by_path, text_of(path), source);
        struct stat status;
        source->is_newer = stat(path, &status) == 0 && status.st_mtime > program->notes_time;
        if (source->is_newer)
            fprintf(stderr, "%s:source file is newer than notes file '%s'\n", name,
                    program->notes_path);
    }
    map_put(&program->sources_by_path, text_of(name), source);
    return source;
}

static Function *read_function(Program *program, Reader *record) {
    Function *function = allocate_zeroed(1, sizeof *function);
    function->identity = read_word(record);
    function->line_checksum = read_word(record);
    function->graph_checksum = read_word(record);
    function->name = read_name(record);
    function->is_artificial = read_word(record);
    function->source = source_named(program, read_name(record));
    function->start_line = read_word(record);
    function->start_column = read_word(record);
    function->end_line = read_word(record);
    function->end_column = read_word(record);
    function->order = program->functions.count;
    VECTOR_PUSH(program->functions, function);
    return function;
}

// `room` is how many more blocks the file can have, since each needs some bytes for its arcs.
static void read_blocks(Function *function, Reader *record, size_t *room) {
    uint32_t count = read_word(record);
    if (function->blocks || count < GCOV_FIRST_BLOCK || count > *room) {
        reader_fail(record);
        return;
    }
    *room -= count;
    function->blocks = allocate_zeroed(count, sizeof(Block));
    function->block_count = count;
    for (uint32_t i = 0; i < count; i++)
        function->blocks[i].number = i;
}

static Block *read_block_number(const Function *function, Reader *record) {
    uint32_t number = read_word(record);
    if (number < function->block_count)
        return &function->blocks[number];
    reader_fail(record);
    return NULL;
}

static void read_arcs(Function *function, Reader *record) {
    Block *from = read_block_number(function, record), *to;
    while (from && has_more(record) && (to = read_block_number(function, record))) {
        Arc *arc = allocate_zeroed(1, sizeof *arc);
        *arc = (Arc){from, to, .flags = read_word(record)};
        VECTOR_PUSH(from->ways_out, arc);
        VECTOR_PUSH(to->ways_in, arc);
        if (!(arc->flags & GCOV_ON_TREE))
            VECTOR_PUSH(function->counted, arc);
    }
}

static int compare_words(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void read_lines(Program *program, Function *function, Reader *record) {
    Block *block = read_block_number(function, record);
    if (!block)
        return;
    size_t first_run = block->runs.count;
    while (has_more(record)) {
        uint32_t line = read_word(record);
        const char *name = line ? NULL : read_sized_string(record);
        if (name)
            VECTOR_PUSH(block->runs, (Run){.source = source_named(program, name)});
        else if (line && block->runs.count > first_run)
            VECTOR_PUSH(VECTOR_LAST(block->runs).lines, line);
        else if (line)
            reader_fail(record);
    }
    for (size_t i = first_run; i < block->runs.count; i++)
        VECTOR_SORT(block->runs.items[i].lines, compare_words);
}

static bool read_notes(Program *program, uint32_t *stamp) {
    const char *path = program->notes_path;
    File file;
    if (!file_read_regular(&file, path)) {
        // Coverage tools know these words.
        report_error("%s:cannot open notes file", path);
        report_note("the compiler writes it beside the object, when given --coverage");
        return false;
    }
    heap_expect_input(file.size);
    program->notes_time = file.status.st_mtime;
    DwarfInput input = {0};
    Reader reader = reader_over(&input, (Text){file.bytes, file.size});
    if (!read_heading(&reader, path, GCOV_NOTES_MAGIC, &program->version))
        return false;
    *stamp = read_word(&reader);
    read_word(&reader);
    program->folder = read_name(&reader);
    read_word(&reader);
    Function *function = NULL;
    size_t room = file.size / GCOV_WORD_SIZE;
    for (uint32_t tag; has_more(&reader) && (tag = read_word(&reader));) {
        Reader record = read_part(&reader, read_word(&reader));
        if (tag == GCOV_FUNCTION)
            function = read_function(program, &record);
        else if (function && tag == GCOV_BLOCKS)
            read_blocks(function, &record, &room);
        else if (function && tag == GCOV_ARCS)
            read_arcs(function, &record);
        else if (function && tag == GCOV_LINES)
            read_lines(program, function, &record);
    }
    if (input.is_damaged)
        report_error("%s is damaged", path);
    else if (!function)
        fprintf(stderr, "%s:no functions found\n", path);
    return !input.is_damaged && function;
}

// ---- The counts

static Text key_of(const uint32_t *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

static bool read_count_records(Program *program, Reader *reader, const Map *functions) {
    Function *function = NULL;
    for (uint32_t tag; has_more(reader) && (tag = read_word(reader));) {
        uint32_t size = read_word(reader);
        bool is_all_zero = size > INT32_MAX;
        Reader record = read_part(reader, is_all_zero ? 0 : size);
        if (tag == GCOV_SUMMARY) {
            program->runs = read_word(&record);
        } else if (tag == GCOV_FUNCTION) {
            uint32_t identity = size ? read_word(&record) : 0;
            function = size ? map_get(functions, key_of(&identity)) : NULL;
            if (function && (read_word(&record) != function->line_checksum ||
                             read_word(&record) != function->graph_checksum))
                return false;
        } else if (tag == GCOV_COUNTS && function) {
            if ((is_all_zero ? -size : size) != function->counted.count * GCOV_COUNT_SIZE)
                return false;
            for (size_t i = 0; i < function->counted.count && !is_all_zero; i++) {
                uint64_t low = read_word(&record);
                function->counted.items[i]->count =
                    (int64_t)(low | (uint64_t)read_word(&record) << 32);
            }
        }
    }
    return !reader->input->is_damaged;
}

static bool read_counts(Program *program, size_t first_function, uint32_t stamp) {
    const char *path = program->counts_path;
    File file;
    program->runs = 0;
    program->has_counts = file_read_regular(&file, path);
    if (!program->has_counts) {
        fprintf(stderr, "%s:cannot open data file, assuming not executed\n", path);
        return true;
    }
    DwarfInput input = {0};
    Reader reader = reader_over(&input, (Text){file.bytes, file.size});
    uint32_t version;
    if (!read_heading(&reader, path, GCOV_COUNTS_MAGIC, &version))
        return false;
    if (read_word(&reader) != stamp) {
        report_error("%s:stamp mismatch with notes file", path);
        report_note(
            "the source was compiled again after these counts were made; link and run the program again");
        return false;
    }
    read_word(&reader);
    Map functions = {0};
    for (size_t i = first_function; i < program->functions.count; i++)
        map_put(&functions, key_of(&program->functions.items[i]->identity),
                program->functions.items[i]);
    bool is_sound = read_count_records(program, &reader, &functions);
    if (!is_sound)
        report_error("%s is damaged, or does not belong with %s", path, program->notes_path);
    map_free(&functions);
    file_release(&file);
    return is_sound;
}

void read_object(Program *program) {
    size_t first = program->functions.count, kept = first;
    uint32_t stamp = 0;
    bool is_sound = read_notes(program, &stamp) && read_counts(program, first, stamp);
    for (size_t i = first; i < program->functions.count && is_sound; i++) {
        Function *function = program->functions.items[i];
        if (function->is_artificial)
            continue;
        if (solve_function(function))
            program->functions.items[kept++] = function;
        else
            report_error("%s is damaged: the counts of a function cannot be worked out",
                         program->notes_path);
    }
    program->functions.count = kept;
}
