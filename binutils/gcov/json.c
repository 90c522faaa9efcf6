// The report for other programs: version 1 of gcov's JSON format, with its keys in gcov's order.
#include "binutils/common/command/demangle.h"
#include "binutils/gcov/gcov.h"
#include "lib/base/output.h"
#include "lib/base/quote.h"
#include "lib/diag/diag.h"

#include <libdeflate.h>

// Starts an item of a list, after a comma if it is not the first.
static void begin_item(Buffer *out, const char *start) {
    if (out->bytes[out->length - 1] != '[')
        put_string(out, ", ");
    put_string(out, start);
}

static void put_key(Buffer *out, const char *key) {
    put_string(out, out->bytes[out->length - 1] == '{' ? "\"" : ", \"");
    put_string(out, key);
    put_string(out, "\": ");
}

static void put_number_member(Buffer *out, const char *key, int64_t number) {
    put_key(out, key);
    put_signed(out, number);
}

static void put_truth_member(Buffer *out, const char *key, bool truth) {
    put_key(out, key);
    put_string(out, truth ? "true" : "false");
}

static void put_string_member(Buffer *out, const char *key, const char *string) {
    put_key(out, key);
    put_json_string(out, text_of(string));
}

static void put_line(Buffer *out, const Line *line, const Function *function) {
    begin_item(out, "{\"branches\": [");
    for (size_t i = 0; i < line->blocks.count && settings.branches; i++) {
        const Arcs *arcs = &line->blocks.items[i]->ways_out;
        for (size_t k = 0; k < arcs->count; k++) {
            const Arc *arc = arcs->items[k];
            if (arc->is_call || arc->is_unconditional)
                continue;
            begin_item(out, "{");
            put_truth_member(out, "fallthrough", arc->flags & GCOV_FALLS_THROUGH);
            put_number_member(out, "count", arc->count);
            put_truth_member(out, "throw", arc->is_throw);
            put_char(out, '}');
        }
    }
    put_char(out, ']');
    put_number_member(out, "count", line->count);
    put_number_member(out, "line_number", line->number);
    put_truth_member(out, "unexecuted_block", line->has_unexecuted_block);
    if (function)
        put_string_member(out, "function_name", function->name);
    put_char(out, '}');
}

static void put_lines(Buffer *out, const Source *source) {
    Functions open = {0}; // those that have started, innermost last
    size_t next = 0;
    for (size_t i = 0; i <= source->lines.sorted.count; i++) {
        const Line *line = i < source->lines.sorted.count ? source->lines.sorted.items[i] : NULL;
        for (; next < source->functions.count &&
               (!line || source->functions.items[next]->start_line <= line->number);
             next++) {
            Function *function = source->functions.items[next];
            for (size_t k = 0; k < function->own_lines.sorted.count; k++)
                put_line(out, function->own_lines.sorted.items[k], function);
            if (!function->is_in_group)
                VECTOR_PUSH(open, function);
        }
        while (line && open.count && VECTOR_LAST(open)->end_line < line->number)
            open.count--;
        if (line)
            put_line(out, line, open.count ? VECTOR_LAST(open) : NULL);
    }
    VECTOR_FREE(open);
}

static void put_function(Buffer *out, const Function *function) {
    char *plain = demangle(function->name);
    begin_item(out, "{");
    put_number_member(out, "blocks", function->block_count - GCOV_FIRST_BLOCK);
    put_number_member(out, "end_column", function->end_column);
    put_number_member(out, "start_line", function->start_line);
    put_string_member(out, "name", function->name);
    put_number_member(out, "blocks_executed", function->blocks_run);
    put_number_member(out, "execution_count", function->blocks[GCOV_ENTRY_BLOCK].count);
    put_string_member(out, "demangled_name", plain ? plain : function->name);
    put_number_member(out, "start_column", function->start_column);
    put_number_member(out, "end_line", function->end_line);
    put_char(out, '}');
    free(plain);
}

void put_json(Buffer *out, const Program *program) {
    put_string(out, "{\"gcc_version\": \"" GCOV_RELEASE "\", \"files\": [");
    for (size_t i = 0; i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        if (!is_reported(source))
            continue;
        begin_item(out, "{\"lines\": [");
        put_lines(out, source);
        put_string(out, "], \"functions\": [");
        for (size_t k = 0; k < source->functions.count; k++)
            put_function(out, source->functions.items[k]);
        put_char(out, ']');
        put_string_member(out, "file", source->path);
        put_char(out, '}');
    }
    put_char(out, ']');
    put_string_member(out, "format_version", "1");
    if (program->folder)
        put_string_member(out, "current_working_directory", program->folder);
    put_string_member(out, "data_file", program->operand);
    put_char(out, '}');
}

void write_compressed(const char *path, const Buffer *contents) {
    enum { QUICKEST_LEVEL = 1 };
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(QUICKEST_LEVEL);
    if (!compressor)
        out_of_memory();
    size_t room = libdeflate_gzip_compress_bound(compressor, contents->length);
    char *packed = allocate(room);
    size_t length =
        libdeflate_gzip_compress(compressor, contents->bytes, contents->length, packed, room);
    libdeflate_free_compressor(compressor);
    Output *output = output_open(path, OUTPUT_PLAIN);
    output_write(output, packed, length);
    output_close(output);
    free(packed);
}
