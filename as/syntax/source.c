// The stack of sources, and the way from a pointer back to a file and a line.
#include "as/syntax/hints.h"
#include "as/syntax/scan.h"
#include "lib/base/file.h"

#include <unistd.h>

enum { DEEPEST_NESTING = 256, MOST_MESSAGES = 100, MOST_USES_SHOWN = 4 };

// These stop an expansion that would go on for practically ever. Even an empty one counts for
// something, and what stays in memory counts for more than its size, so memory is not the first
// to run out.
enum {
    MOST_EXPANDED_BYTES = 1 << 30,
    COST_OF_EXPANSION = 256,
    COST_OF_INCLUDE = 4096,
    COST_OF_RECORD = 192,
    COST_OF_KEPT_BYTE = 3,
};

static _Noreturn void give_up(Assembler *as, const char *message) {
    error_at(as, as->statement, "%s", message);
    exit(EXIT_FAILURE);
}

static void check_cost(Assembler *as, uint64_t cost) {
    if (as->sources.expanded_size + cost > MOST_EXPANDED_BYTES)
        give_up(as, "macros and repetition produce more than 1 GiB of text and symbols");
}

static void charge(Assembler *as, uint64_t cost) {
    check_cost(as, cost);
    as->sources.expanded_size += cost;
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

void source_add_file(Assembler *as, const char *path) {
    File file = file_read_or_exit(path);
    const char *name = string_equal(path, "-") ? "{standard input}" : path;
    if (as->sources.current)
        charge(as, MAX(file.size * COST_OF_KEPT_BYTE, COST_OF_INCLUDE));
    check_is_text(name, (Text){file.bytes, file.size});
    size_t skipped = starts_with(file.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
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
    source->repeats = text.length ? times - 1 : 0;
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
static uint32_t true_line(Source *source, const char *at) {
    for (; source->counted < at; source->counted++)
        source->counted_lines += *source->counted == '\n';
    for (; source->counted > at; source->counted--)
        source->counted_lines -= source->counted[-1] == '\n';
    uint32_t lines = source->counted_lines;
    return source->first_line + (source->lines_per_copy ? lines % source->lines_per_copy : lines);
}

void source_note_marker(Assembler *as, const char *at) {
    Source *source = as->sources.current;
    if (source->is_expansion || (at > source->text && at[-1] != '\n'))
        return;
    at += 1 + strspn(at + 1, " \t");
    char *after;
    unsigned long line = is_digit(*at) ? strtoul(at, &after, 10) : 0;
    if (!is_digit(*at) || after[0] != ' ' || after[1] != '"' || !quoted_end(after + 1))
        return;
    as->at = after;
    Text name = read_string(as);
    LineMarker marker = {.at = as->at + strcspn(as->at, "\n") + 1,
                         .shift = (int64_t)(uint32_t)line - true_line(source, at) - 1};
    if (name.length)
        marker.file = arena_copy(&as->arena, name.bytes, name.length);
    VECTOR_PUSH(source->markers, marker);
    as->at = marker.at - 1;
}

Place source_locate(Source *source, const char *at) {
    Place place = {.file = source->name, .line = true_line(source, at)};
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

static Source *source_holding(const Assembler *as, const char *at) {
    for (size_t i = as->sources.all.count; i-- > 0;) {
        Source *source = as->sources.all.items[i];
        if ((uintptr_t)at >= (uintptr_t)source->text && (uintptr_t)at <= (uintptr_t)source->end)
            return source;
    }
    return NULL;
}

// With the line itself, and the word at `at` marked.
static Place excerpt(Source *source, const char *at) {
    Place place = source_locate(source, at);
    const char *start = at;
    while (start > source->text && start[-1] != '\n')
        start--;
    place.source = line_at(start);
    place.column = at - start + 1;
    place.width = name_end(at + (*at == '%')) - at;
    return place;
}

static void report(Assembler *as, Severity severity, const char *at, const char *format,
                   va_list arguments) {
    Source *source = source_holding(as, at);
    Place place = source ? excerpt(source, at) : (Place){0};
    diag_report_list(severity, source ? &place : NULL, NULL, format, arguments);
    for (int i = 0; source && source->parent && i < MOST_USES_SHOWN; source = source->parent, i++) {
        place = excerpt(source->parent, source->use);
        if (source->macro)
            diag_report(SEVERITY_NOTE, &place, "in the macro '%s', used here", source->macro);
        else if (!source->is_expansion)
            diag_report(SEVERITY_NOTE, &place, "in the file included here");
    }
    if (diag_error_count >= MOST_MESSAGES)
        fatal("too many errors; stopping");
}

void error_at(Assembler *as, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(as, SEVERITY_ERROR, at, format, arguments);
    va_end(arguments);
}

void warning_at(Assembler *as, const char *at, const char *format, ...) {
    if (as->options.hides_warnings || diag_warning_count >= MOST_MESSAGES)
        return;
    va_list arguments;
    va_start(arguments, format);
    report(as, as->options.warnings_are_fatal ? SEVERITY_ERROR : SEVERITY_WARNING, at, format,
           arguments);
    va_end(arguments);
}

// Where a deeper cause can be seen, the message would be only a symptom.
void reject(Assembler *as, const char *at, const char *format, ...) {
    if (!report_root_cause(as)) {
        va_list arguments;
        va_start(arguments, format);
        report(as, SEVERITY_ERROR, at, format, arguments);
        va_end(arguments);
    }
    longjmp(as->recovery, 1);
}
