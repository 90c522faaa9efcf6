// Which line of source each row of assembly is for. The object's debugging information answers for
// instructions and variables, as it would to a debugger. A string or other constant has no name
// there, so it goes with the first line that points at it.
#include "binutils/common/lines/lines.h"
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

static bool is_padding(const Row *row) {
    static const char *const directives[] = {".align", ".balign", ".p2align"};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (text_starts_with(trimmed(row->text), directives[i]))
            return true;
    return false;
}

// Inlined code is for several lines: where it was written, and each call that brought it here. Its
// origin is the first of these that is the user's own, or else the first.
static void take_frames(Build *build, Unit *unit, Row *row, SourceFrames frames) {
    for (const SourceFrame *frame = frames.items; frame < VECTOR_END(frames); frame++) {
        if (!frame->file || !frame->line)
            continue;
        Origin origin = {use_source(build, unit, frame->file, false), frame->line};
        show_source(unit, origin.source);
        Origin other = origin;
        if (!row->origin.source || (row->origin.source->is_system && !origin.source->is_system)) {
            other = row->origin;
            row->origin = origin;
        }
        if (other.source)
            VECTOR_PUSH(row->inlined, other);
    }
}

static void ask_debugging_information(Build *build, Unit *unit) {
    Lines *lines = lines_open(&unit->module->object);
    for (size_t i = 0; i < unit->pieces.count; i++) {
        const Piece *piece = &unit->pieces.items[i];
        Row *row = &unit->rows.items[piece->row];
        if (!row->origin.source && !is_padding(row))
            take_frames(build, unit, row, lines_find(lines, piece->section, piece->offset));
    }
    lines_close(lines);
}

// A constant runs on to the next label or directive.
static void claim_constant(Unit *unit, const Piece *constant, Origin user) {
    const Row *end = VECTOR_END(unit->rows);
    for (Row *row = &unit->rows.items[constant->row];
         row < end && row->kind == ROW_BYTES && !row->origin.source && !is_padding(row); row++)
        row->origin = user;
}

static void claim_constants(Unit *unit) {
    for (const Piece *piece = unit->pieces.items; piece < VECTOR_END(unit->pieces); piece++) {
        Origin user = unit->rows.items[piece->row].origin;
        for (size_t i = 0; user.source && i < piece->holes.count; i++) {
            const Piece *target = piece->holes.items[i].pointee;
            if (target && !target->parts.count)
                claim_constant(unit, target, user);
        }
    }
}

// A label goes with the bytes that follow it.
static void claim_labels(Unit *unit) {
    const Row *next = NULL;
    for (size_t i = unit->rows.count; i--;) {
        Row *row = &unit->rows.items[i];
        if (row->kind == ROW_LABEL && next && !row->origin.source)
            row->origin = next->origin;
        if (row->kind == ROW_BYTES)
            next = row;
    }
}

// The file that a preprocessor's line marker names, or NULL for any other row.
static const char *marked_file(const Row *row) {
    Text rest = row->text;
    uint64_t line;
    if (!text_is(take_word(&rest), "#") || !take_number(&rest, 10, &line))
        return NULL;
    rest = trimmed(rest);
    return take_marker_string(&rest);
}

// Without line markers the text must agree, since the row may have come from a .include.
static bool is_line_of(const Unit *unit, const Row *row, const Source *source) {
    Text text = trimmed(row->text);
    if (!text.length || row->number - 1 >= source->contents.line_count)
        return false;
    return unit->steps[STAGE_CPP] ||
           text_equal(trimmed(text_file_line(&source->contents, row->number - 1)), text);
}

// A line that was written in assembly is its own source. The listing has its number there, and
// the preprocessor's markers say which file that is.
static void claim_written_lines(Build *build, Unit *unit) {
    const Source *source = find_source(build, unit->path);
    for (Row *row = unit->rows.items; row < VECTOR_END(unit->rows); row++) {
        const char *path = unit->steps[STAGE_CPP] ? marked_file(row) : NULL;
        if (path)
            source = use_source(build, unit, path, false);
        else if (!row->origin.source && is_line_of(unit, row, source))
            row->origin = (Origin){source, row->number};
    }
}

// The debugging information knows a variable by its first byte only.
static void claim_rest_of_variables(Unit *unit) {
    for (const Piece *piece = unit->pieces.items; piece < VECTOR_END(unit->pieces); piece++) {
        Row *row = &unit->rows.items[piece->row];
        if (!row->origin.source && !piece->parts.count && !is_padding(row) && piece->row &&
            row[-1].kind == ROW_BYTES)
            row->origin = row[-1].origin;
    }
}

void find_origins(Build *build, Unit *unit) {
    if (unit->module)
        ask_debugging_information(build, unit);
    if (!unit->steps[STAGE_CC1]) {
        claim_written_lines(build, unit);
        return;
    }
    claim_rest_of_variables(unit);
    claim_constants(unit);
    claim_labels(unit);
}
