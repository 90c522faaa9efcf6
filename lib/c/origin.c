// Line markers give the file and the line. For the column, the one line in question is cut at its
// macro notes into segments, each of which is either the user's own text or a macro's. What that
// yields is checked against the user's file, which may have changed or gone since it was read.
#include "lib/c/origin.h"

#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/c/characters.h"
#include "lib/c/line_map.h"
#include "lib/c/macro_note.h"

#include <unistd.h>

typedef struct NotedMacro {
    const char *name, *file;
    uint32_t line;
    bool is_system;
} NotedMacro;

typedef struct Segment {
    MacroNote kind;           // NOTE_END for plain text, NOTE_BODY or NOTE_ARGUMENT
    uint32_t note;            // where its note starts in the preprocessed text
    uint32_t start, end;      // and where its own bytes are
    uint32_t column;          // of plain text's first byte, or of the macro's name
    uint32_t end_column;      // after the macro's use, or 0 if unknown
    uint32_t macro, distance; // as the notes give them
} Segment;

typedef struct UserFile {
    Text text;
    LineStarts starts; // empty if the file cannot be read
} UserFile;

struct Origins {
    const char *name;
    Text text;
    LineMap map;
    uint32_t reported_entry;
    uint32_t repeated_entry; // the latest second reading of a header that was reported
    Map user_files;
    VECTOR(NotedMacro) macros; // by number, from 1; empty until one is needed
    VECTOR(Segment) segments;  // of the line that was asked about last
};

Origins *origins_create(const char *name, Text text) {
    Origins *origins = allocate_zeroed(1, sizeof *origins);
    origins->name = name;
    origins->text = text;
    return origins;
}

// NULL if the line is not a marker with a name.
static char *name_in_marker(const char *line) {
    if (!starts_with(line, "# "))
        return NULL;
    Text rest = {line + 2, strcspn(line + 2, "\n")};
    take_marker_number(&rest);
    return take_marker_string(&rest);
}

const char *origin_main_file(const Origins *origins) {
    const char *name = name_in_marker(origins->text.bytes);
    return name ? name : origins->name;
}

char *origin_working_folder(const Origins *origins) {
    const char *line_end = strchr(origins->text.bytes, '\n');
    char *name = line_end ? name_in_marker(line_end + 1) : NULL;
    if (name && ends_with(name, "//")) {
        name[strlen(name) - 2] = '\0';
        return name;
    }
    free(name);
    return get_current_dir_name();
}

static size_t line_index(Origins *origins, uint32_t offset) {
    if (!origins->map.markers.count)
        line_map_build(&origins->map, origins->name, origins->text);
    return line_map_index(&origins->map, offset);
}

SourceLine origin_line(Origins *origins, uint32_t offset) {
    size_t index = line_index(origins, offset);
    const LineMarker *marker = line_map_marker(&origins->map, index);
    return (SourceLine){marker->file, marker_line(marker, index), marker->in_system_header};
}

void report_includer(const char *file, uint32_t line, bool is_first, bool is_last) {
    const char *lead = is_first ? "In file included from" : "                 from";
    if (diag_is_json)
        return;
    if (string_equal(file, "<command-line>"))
        diag_context("%s %s%c", lead, file, is_last ? ':' : ',');
    else
        diag_context("%s %s:%u%c", lead, file, line, is_last ? ':' : ',');
}

void origin_report_includes(Origins *origins, uint32_t offset) {
    size_t index = line_index(origins, offset);
    uint32_t innermost = line_map_marker(&origins->map, index)->entry;
    if (innermost == origins->reported_entry)
        return;
    origins->reported_entry = innermost;
    for (uint32_t entry = innermost; entry;) {
        const LineMarker *entering = &origins->map.markers.items[entry], *includer = entering - 1;
        report_includer(includer->file, marker_line(includer, entering->first_index - 1),
                        entry == innermost, !includer->entry);
        entry = includer->entry;
    }
}

// ---- Macro notes ----

// Definition notes come numbered in order, which tells them from a string that looks like one.
static void read_definitions(Origins *origins) {
    static const char opening[] = {'/', '*', NOTE_DEFINITION};
    const char *at = origins->text.bytes, *end = at + origins->text.length;
    VECTOR_PUSH(origins->macros, (NotedMacro){0});
    while ((at = memmem(at, end - at, opening, sizeof opening))) {
        at += sizeof opening;
        Text rest = {at, end - at};
        if (take_marker_number(&rest) != origins->macros.count)
            continue;
        NotedMacro macro = {.line = take_marker_number(&rest)};
        macro.is_system = take_marker_number(&rest);
        const char *comma = memchr(rest.bytes, ',', rest.length);
        if (!comma)
            break;
        macro.name = text_to_string((Text){rest.bytes, comma - rest.bytes});
        macro.file = take_marker_string(&(Text){comma + 1, end - comma - 1});
        if (macro.file)
            VECTOR_PUSH(origins->macros, macro);
    }
}

static const NotedMacro *macro_of(Origins *origins, const Segment *segment) {
    if (segment->kind == NOTE_END)
        return NULL;
    if (!origins->macros.count)
        read_definitions(origins);
    bool is_known = segment->macro && segment->macro < origins->macros.count;
    return is_known ? &origins->macros.items[segment->macro] : NULL;
}

// `comment` is all of it. One that is no note stays part of the segment that it is in.
static void take_note(Origins *origins, Text comment) {
    Segment next = VECTOR_LAST(origins->segments);
    Text fields = {comment.bytes + 3, comment.length - 3};
    next.kind = comment.bytes[2];
    next.note = comment.bytes - origins->text.bytes;
    next.start = next.note + comment.length;
    switch (next.kind) {
    case NOTE_DEFINITION: next.kind = NOTE_END; break;
    case NOTE_BODY: break;
    case NOTE_ARGUMENT: next.distance = take_marker_number(&fields); break;
    case NOTE_BEGIN:
        next.kind = NOTE_BODY;
        next.macro = take_marker_number(&fields);
        next.column = take_marker_number(&fields);
        break;
    case NOTE_END:
        next.column = take_marker_number(&fields);
        for (Segment *in = &VECTOR_LAST(origins->segments); in->kind != NOTE_END; in--)
            in->end_column = next.column;
        break;
    default: return;
    }
    VECTOR_LAST(origins->segments).end = next.note;
    VECTOR_PUSH(origins->segments, next);
}

// An apostrophe that does not close is a digit separator or a mistake, and hides nothing.
static const char *skip_quoted(const char *open, const char *end) {
    for (const char *at = open + 1; at < end; at += *at == '\\' ? 2 : 1) {
        if (*at == *open)
            return at + 1;
        if (*open == '\'' && at + 1 < end && at[0] == '/' && at[1] == '*')
            break;
    }
    return *open == '"' ? end : open + 1;
}

static void cut_line(Origins *origins, Text line) {
    uint32_t start = line.bytes - origins->text.bytes;
    if (origins->segments.count && origins->segments.items[0].start == start)
        return;
    origins->segments.count = 0;
    VECTOR_PUSH(origins->segments,
                (Segment){NOTE_END, start, start, start + line.length, .column = 1});
    for (const char *at = line.bytes, *end = at + line.length; at + 1 < end;) {
        if (*at == '"' || *at == '\'') {
            at = skip_quoted(at, end);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, end - at - 2, "*/", 2);
            if (!close)
                break;
            take_note(origins, (Text){at, close + 2 - at});
            at = close + 2;
        } else {
            at++;
        }
    }
}

static const Segment *segment_at(Origins *origins, uint32_t offset) {
    cut_line(origins,
             line_at_index(origins->text, &origins->map.starts, line_index(origins, offset)));
    const Segment *first = origins->segments.items;
    for (size_t count = origins->segments.count; count > 1; count -= count / 2)
        if (first[count / 2].note <= offset)
            first += count / 2;
    return first;
}

bool origin_is_in_macro(Origins *origins, uint32_t offset) {
    return segment_at(origins, offset)->kind == NOTE_BODY;
}

bool origin_is_in_system_macro(Origins *origins, uint32_t offset) {
    const Segment *segment = segment_at(origins, offset);
    const NotedMacro *macro = segment->kind == NOTE_BODY ? macro_of(origins, segment) : NULL;
    return macro && macro->is_system;
}

// ---- The user's files ----

// A line marker can name anything, and reading a pipe or a terminal would hang.
static UserFile *read_user_file(const char *name) {
    UserFile *user_file = allocate_zeroed(1, sizeof *user_file);
    struct stat status;
    File file;
    if (string_equal(name, "-") || stat(name, &status) != 0 || !S_ISREG(status.st_mode) ||
        !status.st_size || status.st_size > UINT32_MAX || !file_read(&file, name))
        return user_file;
    size_t mark = starts_with(file.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    user_file->text = (Text){file.bytes + mark, file.size - mark};
    find_line_starts(user_file->text, &user_file->starts);
    return user_file;
}

// Fills in the place's source line, if there is one to be had.
static bool load_source(Origins *origins, Place *place) {
    void **slot = map_slot(&origins->user_files, text_of(place->file));
    if (!*slot)
        *slot = read_user_file(place->file);
    const UserFile *file = *slot;
    if (!place->line || place->line > file->starts.count)
        return false;
    place->source = line_at_index(file->text, &file->starts, place->line - 1);
    return true;
}

// Whether `text` stands at the place. Its spaces may stand for comments or tabs.
static bool source_matches(const Place *place, Text text) {
    for (size_t i = 0, at = place->column - 1; i < text.length; i++, at++)
        if (!is_blank(text.bytes[i]) &&
            (at >= place->source.length || place->source.bytes[at] != text.bytes[i]))
            return false;
    return true;
}

// An argument may be some lines below its macro's name.
static bool move_forward(Origins *origins, Place *place, uint32_t distance) {
    size_t at = (size_t)place->column - 1 + distance;
    while (at > place->source.length) {
        at -= place->source.length + 1;
        place->line++;
        if (!load_source(origins, place))
            return false;
    }
    place->column = at + 1;
    return true;
}

// Places one byte in the user's file, or fails. A macro's byte gets the width of the macro's use.
static bool place_in_source(Origins *origins, uint32_t offset, Place *place) {
    SourceLine line = origin_line(origins, offset);
    const Segment *segment = segment_at(origins, offset);
    *place = (Place){line.file, line.line, MAX(segment->column, 1), .width = 1};
    if (!load_source(origins, place))
        return false;
    if (segment->kind != NOTE_END) {
        const NotedMacro *macro = macro_of(origins, segment);
        if (!macro || !source_matches(place, text_of(macro->name)))
            return false;
        if (segment->kind == NOTE_BODY) {
            place->width = segment->end_column > segment->column
                               ? segment->end_column - segment->column
                               : strlen(macro->name);
            return true;
        }
        if (!move_forward(origins, place, segment->distance))
            return false;
    }
    uint32_t before = MAX(MIN(offset, segment->end), segment->start) - segment->start;
    uint32_t length = MIN(before + 1, segment->end - segment->start);
    if (!source_matches(place, (Text){origins->text.bytes + segment->start, length}))
        return false;
    place->column += before;
    return place->column <= place->source.length + 1;
}

// The preprocessed line, less its notes, is the next best thing to show.
static Place place_in_text(Origins *origins, uint32_t offset, uint32_t end) {
    SourceLine line = origin_line(origins, offset);
    Place place = {line.file, line.line, .column = 1};
    Buffer shown = {0};
    segment_at(origins, offset);
    for (size_t i = 0; i < origins->segments.count; i++) {
        const Segment *segment = &origins->segments.items[i];
        uint32_t first = MAX(MIN(offset, segment->end), segment->start);
        const char *bytes = origins->text.bytes + segment->start;
        if (shown.length && is_identifier_part(shown.bytes[shown.length - 1]) &&
            segment->end > segment->start && is_identifier_part(*bytes))
            put_char(&shown, ' ');
        if (offset >= segment->note)
            place.column = shown.length + first - segment->start + 1;
        place.width += MAX(MIN(end, segment->end), first) - first;
        put_bytes(&shown, bytes, segment->end - segment->start);
    }
    place.source = (Text){buffer_string(&shown), shown.length};
    return place;
}

Place origin_place(Origins *origins, uint32_t offset, uint32_t end) {
    Place first, last;
    if (!place_in_source(origins, offset, &first))
        return place_in_text(origins, offset, end);
    if (end <= offset + 1 || !place_in_source(origins, end - 1, &last) || last.file != first.file)
        return first;
    if (last.line > first.line)
        first.width = first.source.length + 1 - first.column;
    else if (last.line == first.line && last.column + last.width > first.column + first.width)
        first.width = last.column + last.width - first.column;
    return first;
}

// How a system header uses an argument is seldom what is wrong with that argument.
void origin_report_macro(Origins *origins, uint32_t offset) {
    const Segment *segment = segment_at(origins, offset);
    const NotedMacro *macro = macro_of(origins, segment);
    if (!macro || (macro->is_system && segment->kind == NOTE_ARGUMENT))
        return;
    if (!macro->line) {
        if (!macro->is_system)
            report_note("expanded from macro '%s', defined on the command line", macro->name);
        return;
    }
    Place place = {macro->file, macro->line, .width = strlen(macro->name)};
    const char *name = NULL;
    if (load_source(origins, &place)) {
        const char *end = place.source.bytes + place.source.length;
        const char *word = memmem(place.source.bytes, place.source.length, "define", 6);
        name = word ? memmem(word + 6, end - word - 6, macro->name, place.width) : NULL;
    }
    if (name)
        place.column = name - place.source.bytes + 1;
    else
        place.source = (Text){0};
    diag_report(SEVERITY_NOTE, &place, "expanded from macro '%s'", macro->name);
}

static void note_inclusion(Origins *origins, uint32_t entry, const char *when) {
    const LineMarker *entering = &origins->map.markers.items[entry], *includer = entering - 1;
    Place place = {includer->file, .line = marker_line(includer, entering->first_index - 1)};
    load_source(origins, &place);
    diag_report(SEVERITY_NOTE, &place, "%s is included %s here", entering->file, when);
}

// One header may be reached as both "a.h" and "lib/../a.h".
static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a == b || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                      first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool origin_report_repeated_include(Origins *origins, uint32_t offset, uint32_t earlier) {
    SourceLine line = origin_line(origins, offset), earlier_line = origin_line(origins, earlier);
    uint32_t second = line_map_marker(&origins->map, line_index(origins, offset))->entry;
    uint32_t first = line_map_marker(&origins->map, line_index(origins, earlier))->entry;
    if (!first || !second || first == second || line.line != earlier_line.line ||
        !is_same_file(line.file, earlier_line.file))
        return false;
    origins->repeated_entry = second;
    note_inclusion(origins, first, "first");
    note_inclusion(origins, second, "again");
    report_note(
        "no include guard stops the second reading; put '#pragma once' at the top of %s, or wrap it in #ifndef, #define and #endif",
        line.file);
    return true;
}

bool origin_is_in_repeated_include(Origins *origins, uint32_t offset) {
    return origins->repeated_entry &&
           line_map_marker(&origins->map, line_index(origins, offset))->entry ==
               origins->repeated_entry;
}
