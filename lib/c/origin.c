// Line markers give the file and the line. For the column, the one line in question is cut at its
// macro notes into segments, each of which is either the user's own text or a macro's. What that
// yields is checked against the user's file, which may have changed or gone since it was read.
#include "lib/c/origin.h"

#include "lib/c/characters.h"
#include "lib/c/origin_state.h"

#include <unistd.h>

Origins *origins_create(const char *name, Text text) {
    Origins *origins = allocate_zeroed(1, sizeof *origins);
    origins->name = name;
    origins->text = origins->notes.text = text;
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

// What precedes the first marker counts as the main file, since the text's own name may be that of
// a temporary file.
size_t origin_line_index(Origins *origins, uint32_t offset) {
    if (!origins->map.markers.count)
        line_map_build(&origins->map, origin_main_file(origins), origins->text);
    return line_map_index(&origins->map, offset);
}

SourceLine origin_line(Origins *origins, uint32_t offset) {
    size_t index = origin_line_index(origins, offset);
    const LineMarker *marker = line_map_marker(&origins->map, index);
    return (SourceLine){marker->file, marker_line(marker, index), marker->in_system_header};
}

const Segment *origin_segment(Origins *origins, uint32_t offset) {
    Text line =
        line_at_index(origins->text, &origins->map.starts, origin_line_index(origins, offset));
    return segment_at(&origins->notes, line, offset);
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

// Places one byte in the user's file, or fails. A macro's byte gets the width of the macro's use.
static bool place_in_source(Origins *origins, uint32_t offset, Place *place) {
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
