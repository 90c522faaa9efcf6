// Notes about how a place came to be included: the chain of headers that led to it, a header that
// was read twice for want of a guard, and headers that include each other.
//
// An "entry" is the index of the line marker that entered a file. The marker before it is its
// includer's.
#include "lib/base/file.h"
#include "lib/c/characters.h"
#include "lib/c/origin_state.h"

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
