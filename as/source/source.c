// The stack of sources, the limits on how far macros and repetition can make it grow, and the way
// from a pointer into a source back to a file and a line.
#include "as/assembler.h"
#include "as/source/characters.h"
#include "lib/base/file.h"

#include <unistd.h>

enum { DEEPEST_NESTING = 256 };

// These stop an expansion that would go on for practically ever. Even an empty one counts for
// something, and what stays in memory counts for more than its size, so memory is not the first
// to run out.
enum {
    MOST_EXPANDED_BYTES = 1 << 30,
    COST_OF_EXPANSION = 256,
    COST_OF_INCLUDE = 4096,
    COST_OF_RECORD = 192,
    COST_OF_KEPT_BYTE = 3,
    TRIAL_COST = 32 << 20, // what a repetition may spend before its pace is judged
};

static _Noreturn void give_up(Assembler *as, const char *message) {
    error_at(as, as->statement, "%s", message);
    exit(EXIT_FAILURE);
}

static void check_cost(Assembler *as, uint64_t cost) {
    if (as->sources.expanded_size + cost > MOST_EXPANDED_BYTES)
        give_up(as, "macros and repetition would produce more than 1 GiB of text and symbols");
}

// Counting the one that `at` is in.
static uint64_t passes_begun(const Source *source, const char *at) {
    uint64_t earlier = source->passes - source->repeats - 1;
    if (source->copies == 1 || at < source->text || at >= source->end)
        return (earlier + 1) * source->copies;
    return (at - source->text) * source->copies / (source->end - source->text) + 1;
}

// It would take seconds to reach the limit, so this works out what the open repetitions will yet
// cost if they go on as they began. A pass of an outer one includes the rest of the inner ones.
static COLD void check_pace(Assembler *as) {
    uint64_t to_come = 0;
    const char *at = as->statement;
    for (const Source *source = as->sources.current; source; source = source->parent) {
        uint64_t spent = as->sources.expanded_size - source->size_before;
        if (source->is_expansion && spent >= TRIAL_COST) {
            uint64_t begun = passes_begun(source, at);
            to_come += (source->passes * source->copies - begun) * (spent + to_come) / begun;
            check_cost(as, to_come);
        }
        at = source->use;
    }
}

static void charge(Assembler *as, uint64_t cost) {
    check_cost(as, cost);
    uint64_t before = as->sources.expanded_size;
    as->sources.expanded_size += cost;
    if (before / TRIAL_COST != as->sources.expanded_size / TRIAL_COST)
        check_pace(as);
}

static Source *add_source(Assembler *as, const char *text, size_t size) {
    Source *source = ARENA_NEW(&as->arena, Source), *parent = as->sources.current;
    *source = (Source){.text = text,
                       .end = text + size,
                       .first_line = 1,
                       .parent = parent,
                       .use = as->statement,
                       .depth = parent ? parent->depth + 1 : 0,
                       .conditional_depth = as->conditionals.count,
                       .counted = text};
    if (source->depth > DEEPEST_NESTING)
        give_up(as, "macros and included files are nested more than 256 deep");
    VECTOR_PUSH(as->sources.all, source);
    return as->sources.waiting = source;
}

// Without a byte order mark, UTF-16 shows as a zero in every other byte.
static bool is_utf16(Text contents) {
    const char *bytes = contents.bytes;
    if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff"))
        return true;
    return contents.length >= 4 && ((bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) ||
                                    (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]));
}

static void check_is_text(const char *name, Text contents) {
    const char *bytes = contents.bytes;
    if (is_utf16(contents))
        fatal("%s is saved as UTF-16; save it as UTF-8", name);
    if (starts_with(bytes, ELFMAG))
        fatal("%s is an object file or a program, not assembly text", name);
    size_t first_line = strcspn(bytes, "\r\n");
    if (bytes[first_line] == '\r' && first_line + 1 < contents.length &&
        !memchr(bytes, '\n', contents.length))
        fatal("%s ends its lines with a carriage return alone; save it with LF or CRLF", name);
}

void source_add_file(Assembler *as, const char *path) {
    File file = file_read_or_exit(path);
    const char *name = string_equal(path, "-") ? "{standard input}" : path;
    if (as->sources.current)
        charge(as, MAX(file.size * COST_OF_KEPT_BYTE, COST_OF_INCLUDE));
    check_is_text(name, (Text){file.bytes, file.size});
    size_t skipped = byte_order_mark_length(file.bytes);
    add_source(as, file.bytes + skipped, file.size - skipped)->name = name;
}

void source_check_expansion(Assembler *as, uint64_t size) {
    check_cost(as, size * COST_OF_KEPT_BYTE);
}

void source_charge_step(Assembler *as) {
    charge(as, COST_OF_EXPANSION);
}

void source_charge_record(Assembler *as) {
    if (as->sources.current && as->sources.current->is_expansion)
        charge(as, COST_OF_RECORD);
}

void source_abandon(Assembler *as, const Source *outermost) {
    Source *source = as->sources.current;
    as->at = source->end;
    for (; source != outermost && source->parent; source = source->parent) {
        source->repeats = 0;
        source->resume = source->parent->end;
    }
    source->repeats = 0;
    as->conditionals.count = source->conditional_depth;
}

Source *source_add_expansion(Assembler *as, Text text, const Place *origin, uint64_t times) {
    uint64_t cost_per_byte = MAX(MIN(times, MOST_EXPANDED_BYTES), COST_OF_KEPT_BYTE);
    charge(as, COST_OF_EXPANSION + cost_per_byte * text.length);
    char *copy = arena_allocate(&as->arena, text.length + FILE_PADDING);
    if (text.length)
        memcpy(copy, text.bytes, text.length);
    Source *source = add_source(as, copy, text.length);
    source->name = origin->file;
    source->first_line = origin->line;
    source->is_expansion = true;
    source->passes = text.length ? times : 1;
    source->repeats = source->passes - 1;
    source->copies = 1;
    source->size_before = as->sources.expanded_size;
    return source;
}

void source_enter_waiting(Assembler *as) {
    Source *source = as->sources.current = as->sources.waiting;
    as->sources.waiting = NULL;
    source->resume = as->at;
    as->at = source->text;
}

bool source_continue(Assembler *as) {
    Source *source = as->sources.current;
    if (as->conditionals.count > source->conditional_depth) {
        error_at(as, VECTOR_LAST(as->conditionals).at, "this .if has no .endif");
        as->conditionals.count = source->conditional_depth;
        source->repeats = 0;
    }
    if (source->repeats) {
        source->repeats--;
        as->at = source->text;
        return true;
    }
    as->sources.current = source->parent;
    as->at = source->resume;
    return source->parent;
}

const char *source_search(Assembler *as, const char *name) {
    if (access(name, F_OK) == 0)
        return string_equal(name, "-") ? "./-" : text_to_string(text_of(name));
    for (size_t i = 0; name[0] != '/' && i < as->options.include_folders.count; i++) {
        char *path = format_string("%s/%s", as->options.include_folders.items[i], name);
        if (access(path, F_OK) == 0)
            return path;
        free(path);
    }
    reject(as, as->statement, "cannot find %s in the current folder or in one given with -I", name);
}

// Counting goes on from where it last stopped, in either direction.
uint32_t source_true_line(Source *source, const char *at) {
    for (; source->counted < at; source->counted++)
        source->counted_lines += *source->counted == '\n';
    for (; source->counted > at; source->counted--)
        source->counted_lines -= source->counted[-1] == '\n';
    uint32_t lines = source->counted_lines;
    return source->first_line + (source->lines_per_copy ? lines % source->lines_per_copy : lines);
}

Place source_locate(Source *source, const char *at) {
    Place place = {.file = source->name, .line = source_true_line(source, at)};
    size_t low = 0, high = source->markers.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->markers.items[middle].at <= at)
            low = middle + 1;
        else
            high = middle;
    }
    if (low && source->markers.items[low - 1].file) {
        place.file = source->markers.items[low - 1].file;
        place.line += source->markers.items[low - 1].shift;
    }
    return place;
}

Place source_statement_place(const Assembler *as) {
    Source *source = as->sources.current;
    const char *at = as->statement;
    for (; source->is_expansion && source->parent; source = source->parent)
        at = source->use;
    return source_locate(source, at);
}
