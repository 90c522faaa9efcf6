// The .gcov file: a source file with a count before each line. Other tools read this text, so it is
// gcov's to the letter.
#include "binutils/common/command/demangle.h"
#include "binutils/gcov/gcov.h"
#include "lib/base/file.h"

#include <stdio.h>

enum { COUNT_WIDTH = 9, NUMBER_WIDTH = 5 };

static const char group_rule[] = "------------------\n";

typedef struct Listing {
    Buffer *out;
    VECTOR(Text) texts; // of the source's lines
} Listing;

static void put_on_right(Buffer *out, Text text, size_t width) {
    put_repeated(out, ' ', width - MIN(width, text.length));
    put_text(out, text);
}

static void put_number_on_right(Buffer *out, uint64_t number, size_t width) {
    char digits[NUMBER_ROOM];
    put_on_right(out, (Text){digits, write_unsigned(digits, number) - digits}, width);
}

static void put_count(Buffer *out, int64_t count) {
    if (!settings.human_readable || count < 1000) {
        put_signed(out, count);
        return;
    }
    const char *unit = "kMGTPE";
    uint64_t size = 1000;
    for (; unit[1] && (count + size / 2) / 1000 >= size; unit++)
        size *= 1000;
    put_format(out, "%.1f%c", (double)((float)count / (float)size), *unit);
}

// What happened at all is never shown as 0%.
void put_percentage(Buffer *out, int64_t part, int64_t whole, int decimals) {
    float share = whole ? 100.0F * (float)part / (float)whole : 0;
    put_format(out, "%.*f%%", decimals, !decimals && share > 0 && share < 0.5F ? 1 : (double)share);
}

// `never` stands for a count of 0.
static void put_margin(Buffer *out, int64_t count, const char *never, bool is_starred,
                       uint32_t number) {
    static Buffer word;
    word.length = 0;
    if (count > 0)
        put_count(&word, count);
    put_string(&word, count <= 0 ? never : is_starred ? "*" : "");
    put_on_right(out, (Text){word.bytes, word.length}, COUNT_WIDTH);
    put_char(out, ':');
    put_number_on_right(out, number, NUMBER_WIDTH);
}

// Returns how many lines it wrote.
static int put_arc(Buffer *out, const Arc *arc, int index) {
    bool is_jump = !arc->is_call && arc->is_unconditional;
    if (is_jump && (!settings.unconditional || arc->to->follows_call))
        return 0;
    int64_t whole = arc->from->count, part = arc->is_call ? minus(whole, arc->count) : arc->count;
    put_string(out, arc->is_call ? "call   " : is_jump ? "unconditional " : "branch ");
    put_number_on_right(out, index, 2);
    put_string(out, !whole ? " never executed" : arc->is_call ? " returned " : " taken ");
    if (whole && settings.branch_counts)
        put_count(out, part);
    else if (whole)
        put_percentage(out, part, whole, 0);
    if (whole && !arc->is_call && !is_jump)
        put_string(out, arc->flags & GCOV_FALLS_THROUGH ? " (fallthrough)"
                        : arc->is_throw                 ? " (throw)"
                                                        : "");
    if (settings.block_numbers && !arc->is_call && !is_jump)
        put_format(out, " (BB %u)", arc->to->number);
    put_char(out, '\n');
    return 1;
}

static void put_details(Buffer *out, const Line *line) {
    int block_index = 0, arc_index = 0;
    for (size_t i = 0; i < line->blocks.count; i++) {
        const Block *block = line->blocks.items[i];
        if (settings.all_blocks && !block->follows_call) {
            put_margin(out, block->count, block->is_exceptional ? "$$$$$" : "%%%%%", false,
                       line->number);
            put_string(out, "-block ");
            put_number_on_right(out, block_index++, 2);
            if (settings.block_numbers)
                put_format(out, " (BB %u)", block->number);
            put_char(out, '\n');
        }
        for (size_t k = 0; k < block->ways_out.count && settings.branches; k++)
            arc_index += put_arc(out, block->ways_out.items[k], arc_index);
    }
}

static void put_line(const Listing *listing, const Lines *lines, uint32_t number) {
    const Line *line = find_line(lines, number);
    if (line)
        put_margin(listing->out, line->count,
                   line->is_unexceptional ? "#####" : "=====", line->has_unexecuted_block, number);
    else
        put_margin(listing->out, 0, "-", false, number);
    put_char(listing->out, ':');
    put_text(listing->out, listing->texts.items[number - 1]);
    put_char(listing->out, '\n');
    if (line)
        put_details(listing->out, line);
}

const char *shown_function_name(const Function *function) {
    const char *plain = settings.demangles ? demangle(function->name) : NULL;
    return plain ? plain : function->name;
}

static void put_function_heading(Buffer *out, const Function *function) {
    if (!settings.branches)
        return;
    const Block *exit = &function->blocks[GCOV_EXIT_BLOCK];
    int64_t calls = function->blocks[GCOV_ENTRY_BLOCK].count, returns = exit->count;
    for (size_t i = 0; i < exit->ways_in.count; i++)
        if (exit->ways_in.items[i]->flags & GCOV_FAKE)
            returns = minus(returns, exit->ways_in.items[i]->count);
    put_format(out, "function %s called ", shown_function_name(function));
    put_count(out, calls);
    put_string(out, " returned ");
    put_percentage(out, returns, calls, 0);
    put_string(out, " blocks executed ");
    put_percentage(out, function->blocks_run, function->block_count - GCOV_FIRST_BLOCK, 0);
    put_char(out, '\n');
}

// After the sums for a group's lines, each of its functions is listed by itself.
static void put_group(const Listing *listing, Function *const *functions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Function *function = functions[i];
        put_format(listing->out, "%s%s:\n", group_rule, shown_function_name(function));
        put_function_heading(listing->out, function);
        for (uint32_t number = function->start_line; number <= function->end_line; number++)
            put_line(listing, &function->own_lines, number);
    }
    put_string(listing->out, group_rule);
}

static void put_lines(const Listing *listing, const Source *source) {
    const Functions *functions = &source->functions;
    size_t next = 0, group = 0;
    uint32_t group_end = 0;
    for (uint32_t number = 1; number <= listing->texts.count; number++) {
        if (!group_end) {
            while (next < functions->count && functions->items[next]->start_line < number)
                next++;
            for (group = next;
                 next < functions->count && functions->items[next]->start_line == number; next++) {
                const Function *function = functions->items[next];
                if (function->is_in_group)
                    group_end = MAX(group_end, function->end_line);
                else
                    put_function_heading(listing->out, function);
            }
        }
        put_line(listing, &source->lines, number);
        if (number == group_end) {
            put_group(listing, &functions->items[group], next - group);
            group_end = 0;
        }
    }
}

void put_listing(Buffer *out, const Program *program, const Source *source, bool is_of_one_object) {
    static const char margin[] = "        -:    0:";
    put_format(out, "%sSource:%s\n", margin, source->shown_name);
    if (is_of_one_object)
        put_format(out, "%sGraph:%s\n%sData:%s\n%sRuns:%u\n", margin, program->notes_path, margin,
                   program->has_counts ? program->counts_path : "-", margin, program->runs);
    File file;
    if (!file_read_regular(&file, source->path)) {
        fprintf(stderr, "Cannot open source file %s\n", source->path);
        return;
    }
    if (source->is_newer)
        put_format(out, "%sSource is newer than graph\n", margin);
    Listing listing = {.out = out};
    for (size_t at = 0; at < file.size;) {
        const char *end = memchr(file.bytes + at, '\n', file.size - at);
        size_t length = end ? (size_t)(end - file.bytes) - at : file.size - at;
        VECTOR_PUSH(listing.texts, (Text){file.bytes + at, length});
        at += length + 1;
    }
    put_lines(&listing, source);
    VECTOR_FREE(listing.texts);
    file_release(&file);
}
