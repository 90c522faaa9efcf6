// Line markers give the file and the line. For the column, the one line in question is cut at its
// macro notes into segments, each of which is either the user's own text or a macro's. What that
// yields is checked against the user's file, which may have changed or gone since it was read.
#include "lib/c/origin.h"

#include "lib/base/file.h"
#include "lib/base/intern.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/c/characters.h"
#include "lib/c/line_map.h"
#include "lib/c/note_reader.h"

#include <unistd.h>

// ---- The user's own files, read again so that a message can show a line as written ----

typedef struct UserFile {
    Text text;
    LineStarts starts; // empty if the file cannot be read
} UserFile;

// A line marker can name anything, and reading a pipe or a terminal would hang.
static UserFile *read_user_file(const char *name) {
    UserFile *user_file = allocate_zeroed(1, sizeof *user_file);
    File file;
    if (!file_read_regular(&file, name) || !file.size || file.size > UINT32_MAX)
        return user_file;
    size_t mark = byte_order_mark_length(file.bytes);
    user_file->text = (Text){file.bytes + mark, file.size - mark};
    find_line_starts(user_file->text, &user_file->starts);
    return user_file;
}

// Fills in the place's source line, if there is one to be had.
static bool load_source_line(Map *files, Place *place) {
    void **slot = map_slot(files, text_of(place->file));
    if (!*slot)
        *slot = read_user_file(place->file);
    const UserFile *file = *slot;
    if (!place->line || place->line > file->starts.count)
        return false;
    place->source = line_at_index(file->text, &file->starts, place->line - 1);
    return true;
}

// ---- From an offset to a place ----

typedef struct ListedPlace {
    SourceLine line;
    uint32_t column;
    const char *folder; // that its file's name is relative to
} ListedPlace;

struct Origins {
    VECTOR(ListedPlace) list; // if not empty, it stands for the text
    const char *folder;       // of a list
    Interner paths;           // for the places that are from other folders
    const char *name;
    Text text;
    LineMap map;                      // empty until it is needed
    uint32_t last_offset, last_index; // the latest place that was looked up in it
    NoteReader notes;
    NoteReader long_notes;   // keeps a long line cut up while short ones come between its uses
    Map user_files;          // by name
    uint32_t reported_entry; // the file whose includers were listed last
    uint32_t repeated_entry; // the latest second reading of a header that was reported
    uint32_t circular_entry; // the latest header that was reported for including itself
};

Origins *origins_create(const char *name, Text text) {
    Origins *origins = allocate_zeroed(1, sizeof *origins);
    origins->name = name;
    origins->text = origins->notes.text = origins->long_notes.text = text;
    return origins;
}

Origins *origins_create_list(void) {
    Origins *origins = origins_create("", text_of(""));
    VECTOR_ZERO(origins->list, 1);
    origins->paths.record_size = sizeof(Interned);
    origin_choose_main_file(origins, "", ".");
    return origins;
}

uint32_t origin_add_place(Origins *origins, SourceLine line, uint32_t column) {
    if (origins->list.count == UINT32_MAX)
        fatal("the program is too large: it has more than 4 billion places");
    VECTOR_PUSH(origins->list, (ListedPlace){line, column, origins->folder});
    return origins->list.count - 1;
}

void origin_choose_main_file(Origins *origins, const char *name, const char *folder) {
    origins->name = name;
    origins->folder = folder;
    origins->list.items[0] = (ListedPlace){{name, .line = 1}, .column = 1, folder};
}

void origin_choose_text(Origins *origins, Text text) {
    origins->text = text;
    origins->map = (LineMap){0};
}

static SourceLine listed_line(Origins *origins, uint32_t index) {
    const ListedPlace *place = &origins->list.items[index];
    SourceLine line = place->line;
    if (place->folder == origins->folder || *line.file == '/' || *place->folder != '/' ||
        string_equal(place->folder, origins->folder))
        return line;
    char *path = format_string("%s/%s", place->folder, line.file);
    line.file = ((Interned *)intern(&origins->paths, text_of(path)))->text;
    free(path);
    return line;
}

// NULL if the line is not a marker with a name.
static char *name_in_marker(const char *line) {
    if (!starts_with(line, "# "))
        return NULL;
    Text rest = {line + 2, strcspn(line + 2, "\n")};
    take_marker_number(&rest);
    return take_marker_string(&rest);
}

uint32_t origin_find_byte(const Origins *origins, uint32_t start, uint32_t end, char byte) {
    while (start < end && origins->text.bytes[start] != byte)
        start++;
    return start;
}

const char *origin_main_file(const Origins *origins) {
    const char *name = name_in_marker(origins->text.bytes);
    return name ? name : origins->name;
}

char *origin_working_folder(const Origins *origins) {
    if (origins->list.count)
        return text_to_string(text_of(origins->folder));
    const char *line_end = strchr(origins->text.bytes, '\n');
    char *name = line_end ? name_in_marker(line_end + 1) : NULL;
    if (name && ends_with(name, "//")) {
        name[strlen(name) - 2] = '\0';
        return name;
    }
    free(name);
    return get_current_dir_name();
}

// What precedes the first marker counts as the main file, since the text's own name may be that of
// a temporary file.
static size_t origin_line_index(Origins *origins, uint32_t offset) {
    if (!origins->map.markers.count)
        line_map_build(&origins->map, origin_main_file(origins), origins->text);
    if (offset != origins->last_offset) { // its line and then its column are often asked for
        origins->last_offset = offset;
        origins->last_index = line_map_index(&origins->map, offset);
    }
    return origins->last_index;
}

SourceLine origin_line(Origins *origins, uint32_t offset) {
    if (UNLIKELY(origins->list.count))
        return listed_line(origins, offset);
    size_t index = origin_line_index(origins, offset);
    const LineMarker *marker = line_map_marker(&origins->map, index);
    return (SourceLine){marker->file, marker_line(marker, index), marker->in_system_header};
}

static const Segment *origin_segment(Origins *origins, uint32_t offset) {
    Text line =
        line_at_index(origins->text, &origins->map.starts, origin_line_index(origins, offset));
    return segment_at(&origins->notes, line, offset);
}

uint32_t origin_column(Origins *origins, uint32_t offset) {
    enum { LONG_LINE = 512 };
    if (UNLIKELY(origins->list.count))
        return origins->list.items[offset].column;
    Text line =
        line_at_index(origins->text, &origins->map.starts, origin_line_index(origins, offset));
    size_t before = origins->text.bytes + offset - line.bytes;
    if (before < LONG_LINE && !memchr(line.bytes, '/', before))
        return before + 1;
    const Segment *segment =
        segment_at(line.length < LONG_LINE ? &origins->notes : &origins->long_notes, line, offset);
    if (segment->kind != NOTE_END || !segment->column)
        return segment->column;
    return segment->column + MAX(offset, segment->start) - segment->start;
}

const LineMap *origin_line_map(Origins *origins, Text *text) {
    origin_line_index(origins, 0);
    *text = origins->text;
    return &origins->map;
}

bool origin_is_in_macro(Origins *origins, uint32_t offset) {
    return origin_segment(origins, offset)->kind == NOTE_BODY;
}

bool origin_is_in_system_macro(Origins *origins, uint32_t offset) {
    const Segment *segment = origin_segment(origins, offset);
    const NotedMacro *macro =
        segment->kind == NOTE_BODY ? macro_of(&origins->notes, segment) : NULL;
    return macro && macro->is_system;
}

uint32_t origin_expansion(Origins *origins, uint32_t offset) {
    const Segment *segment = origin_segment(origins, offset);
    return segment->kind == NOTE_END ? 0 : segment->expansion;
}

uint64_t origin_argument_byte(Origins *origins, uint32_t offset) {
    const Segment *segment = origin_segment(origins, offset);
    if (segment->kind != NOTE_ARGUMENT)
        return 0;
    return (uint64_t)segment->expansion << 32 | (segment->distance + (offset - segment->start));
}

// ---- The user's files ----

bool origin_source_line(Origins *origins, SourceLine line, Text *text) {
    Place place = {line.file, .line = line.line};
    bool is_found = load_source_line(&origins->user_files, &place);
    *text = place.source;
    return is_found;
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
        if (!load_source_line(&origins->user_files, place))
            return false;
    }
    place->column = at + 1;
    return true;
}

bool origin_place_in_source(Origins *origins, uint32_t offset, Place *place) {
    SourceLine line = origin_line(origins, offset);
    const Segment *segment = origin_segment(origins, offset);
    *place = (Place){line.file, line.line, MAX(segment->column, 1), .width = 1};
    if (!load_source_line(&origins->user_files, place))
        return false;
    if (segment->kind != NOTE_END) {
        const NotedMacro *macro = macro_of(&origins->notes, segment);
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
    origin_segment(origins, offset);
    for (size_t i = 0; i < origins->notes.segments.count; i++) {
        const Segment *segment = &origins->notes.segments.items[i];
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
    if (origins->list.count) {
        SourceLine line = listed_line(origins, offset);
        first = (Place){line.file, line.line, origin_column(origins, offset), .width = 1};
        load_source_line(&origins->user_files, &first);
        return first;
    }
    if (!origin_place_in_source(origins, offset, &first))
        return place_in_text(origins, offset, end);
    if (end <= offset + 1 || !origin_place_in_source(origins, end - 1, &last) ||
        last.file != first.file)
        return first;
    if (last.line > first.line)
        first.width = first.source.length + 1 - first.column;
    else if (last.line == first.line && last.column + last.width > first.column + first.width)
        first.width = last.column + last.width - first.column;
    return first;
}

// ---- Notes about includes ----

// Notes about how a place came to be included: the chain of headers that led to it, a header that
// was read twice for want of a guard, and headers that include each other.
//
// An "entry" is the index of the line marker that entered a file. The marker before it is its
// includer's.

static const LineMarker *marker_at(Origins *origins, uint32_t offset) {
    size_t index = origin_line_index(origins, offset);
    return line_map_marker(&origins->map, index);
}

static uint32_t includer_entry(const Origins *origins, uint32_t entry) {
    return origins->map.markers.items[entry - 1].entry;
}

// The line of the #include.
static Place place_of_inclusion(const Origins *origins, uint32_t entry) {
    const LineMarker *entering = &origins->map.markers.items[entry], *includer = entering - 1;
    return (Place){includer->file, .line = marker_line(includer, entering->first_index - 1)};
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
    uint32_t innermost = marker_at(origins, offset)->entry;
    if (innermost == origins->reported_entry)
        return;
    origins->reported_entry = innermost;
    for (uint32_t entry = innermost; entry; entry = includer_entry(origins, entry)) {
        Place place = place_of_inclusion(origins, entry);
        report_includer(place.file, place.line, entry == innermost,
                        !includer_entry(origins, entry));
    }
}

// ---- A header that is read twice ----

static void note_inclusion(Origins *origins, uint32_t entry, const char *when) {
    Place place = place_of_inclusion(origins, entry);
    load_source_line(&origins->user_files, &place);
    diag_report(SEVERITY_NOTE, &place, "%s is included %s here",
                origins->map.markers.items[entry].file, when);
}

// One header may be reached as both "a.h" and "lib/../a.h".
static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a == b || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                      first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool origin_report_repeated_include(Origins *origins, uint32_t offset, uint32_t earlier) {
    SourceLine line = origin_line(origins, offset), earlier_line = origin_line(origins, earlier);
    uint32_t second = marker_at(origins, offset)->entry;
    uint32_t first = marker_at(origins, earlier)->entry;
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
    return origins->repeated_entry && marker_at(origins, offset)->entry == origins->repeated_entry;
}

// ---- Headers that include each other ----

// The latest entry, up to the marker `last`, that came back to the file of `entry`; or 0.
static uint32_t find_reentry(const Origins *origins, uint32_t entry, const LineMarker *last) {
    const LineMarker *markers = origins->map.markers.items;
    const char *file = markers[entry].file;
    for (uint32_t i = last - markers; i > entry; i--)
        if (markers[i].entry == i &&
            string_equal(path_base_name(markers[i].file), path_base_name(file)) &&
            is_same_file(markers[i].file, file))
            return i;
    return 0;
}

// Where the file of `entry` next has this name, after `offset`; or 0.
static uint32_t find_later_mention(Origins *origins, uint32_t entry, uint32_t offset, Text name) {
    const char *start = origins->text.bytes, *end = start + origins->text.length;
    for (const char *at = start + offset; (at = find_word((Text){at, end - at}, name));
         at += name.length) {
        bool is_in_marker =
            start[origins->map.starts.items[origin_line_index(origins, at - start)]] == '#';
        if (!is_in_marker && marker_at(origins, at - start)->entry == entry)
            return at - start;
    }
    return 0;
}

bool origin_report_circular_include(Origins *origins, uint32_t offset, const char *name) {
    const LineMarker *marker = marker_at(origins, offset);
    uint32_t entry = marker->entry;
    while (entry && (entry = includer_entry(origins, entry))) {
        uint32_t reentry = find_reentry(origins, entry, marker);
        uint32_t mention = reentry ? find_later_mention(origins, entry, offset, text_of(name)) : 0;
        if (!mention)
            continue;
        if (entry == origins->circular_entry)
            return true;
        origins->circular_entry = entry;
        const char *file = origins->map.markers.items[entry].file;
        Place place = origin_place(origins, mention, mention + strlen(name));
        diag_report(SEVERITY_NOTE, &place, "'%s' comes later, in %s, which is still being read",
                    name, file);
        note_inclusion(origins, reentry, "again");
        report_note(
            "these headers include each other, so that has no effect; remove one #include, and let that header use a pointer to a struct that it only declares, as in 'struct NAME;'");
        return true;
    }
    return false;
}

// ---- Notes about macros ----

// Notes about the macro that produced a piece of text: where it is defined, and whether a space in
// its definition has turned its parameters into text.

// The macro's name in its #define. Without a column if the file no longer has it.
static Place place_of_definition(Origins *origins, const NotedMacro *macro) {
    Place place = {macro->file, macro->line, .width = strlen(macro->name)};
    const char *word = load_source_line(&origins->user_files, &place)
                           ? find_word(place.source, text_of("define"))
                           : NULL;
    const char *name = NULL;
    if (word && *macro->name) {
        word += strlen("define");
        name = find_word((Text){word, place.source.bytes + place.source.length - word},
                         text_of(macro->name));
    }
    if (name)
        place.column = name - place.source.bytes + 1;
    else
        place.source = (Text){0};
    return place;
}

static Text without_leading_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at))
        at++;
    return (Text){at, end - at};
}

// The rest of the line after the underlined part, from its first character that is not blank.
static Text text_after(Place place) {
    size_t start = MIN((size_t)place.column - 1 + place.width, place.source.length);
    return without_leading_blanks(place.source.bytes + start,
                                  place.source.bytes + place.source.length);
}

static bool opens_parenthesis(Text text) {
    return text.length && text.bytes[0] == '(';
}

// Whether this is a list of names in parentheses, and then a body that uses the first of them.
static bool looks_like_parameters(Text text) {
    const char *end = text.bytes + text.length;
    const char *close = opens_parenthesis(text) ? memchr(text.bytes, ')', text.length) : NULL;
    if (!close)
        return false;
    for (const char *at = text.bytes + 1; at < close; at++)
        if (!is_identifier_part(*at) && !is_blank(*at) && *at != ',' && *at != '.')
            return false;
    Text body = without_leading_blanks(close + 1, end);
    Text first = {without_leading_blanks(text.bytes + 1, close).bytes, 0};
    while (is_identifier_part(first.bytes[first.length]))
        first.length++;
    bool goes_on = end[-1] == '\\';
    return body.length && (!first.length || goes_on || find_word(body, first));
}

// `#define MAX (a, b) ...` defines a macro without parameters, though it is then used with some.
static void explain_space(Origins *origins, uint32_t offset, NotedMacro *macro, Place definition) {
    if (macro->was_explained || macro->is_system || !definition.column)
        return;
    Text rest = text_after(definition);
    size_t after_name = definition.column - 1 + definition.width;
    size_t blanks = rest.bytes - definition.source.bytes - after_name;
    if (!blanks || !looks_like_parameters(rest) ||
        !opens_parenthesis(text_after(origin_place(origins, offset, offset + 1))))
        return;
    macro->was_explained = true;
    definition.column = after_name + 1;
    definition.width = blanks;
    diag_report(SEVERITY_NOTE, &definition,
                "this space makes the parameters part of the macro's text; write '%s(' without it",
                macro->name);
}

// How a system header uses an argument is seldom what is wrong with that argument.
void origin_report_macro(Origins *origins, uint32_t offset) {
    const Segment *segment = origin_segment(origins, offset);
    NotedMacro *macro = macro_of(&origins->notes, segment);
    if (!macro || (macro->is_system && segment->kind == NOTE_ARGUMENT))
        return;
    if (!macro->line) {
        if (!macro->is_system)
            report_note("expanded from macro '%s', defined on the command line", macro->name);
        return;
    }
    Place definition = place_of_definition(origins, macro);
    diag_report(SEVERITY_NOTE, &definition, "expanded from macro '%s'", macro->name);
    explain_space(origins, offset, macro, definition);
}
