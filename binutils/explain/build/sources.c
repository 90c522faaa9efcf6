// The user's source files, and the preprocessor's output. The line markers in a .i say where each
// of its lines came from, and which headers are the system's.
#include "binutils/explain/build/internal.h"
#include "lib/base/file.h"

#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

// A name from a #line directive can be anything, even a device that never ends.
TextFile read_text_file(const char *path) {
    TextFile contents = {.text = {"", 0}};
    File file;
    if (stat(path, &file.status) != 0 || !S_ISREG(file.status.st_mode) || !file_read(&file, path))
        return contents;
    size_t skipped = starts_with(file.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    contents.text = (Text){file.bytes + skipped, file.size - skipped};
    find_line_starts(contents.text, &contents.starts);
    bool ends_with_newline = VECTOR_LAST(contents.starts) == contents.text.length;
    contents.line_count = contents.starts.count - ends_with_newline;
    return contents;
}

// One file has many spellings: "util.h", "./util.h", and in DWARF the whole path.
static Text true_name(const char *path) {
    const char *resolved = realpath(path, NULL);
    if (resolved)
        return text_of(resolved);
    const char *folder = path[0] == '/' ? NULL : get_current_dir_name();
    return text_of(folder ? format_string("%s/%s", folder, path) : format_string("%s", path));
}

const Source *find_source(const Build *build, const char *path) {
    const Source *source = map_get(&build->sources_by_path, text_of(path));
    return source ? source : map_get(&build->sources_by_path, true_name(path));
}

static const Source *add_source(Build *build, const char *path, bool is_system) {
    Source *source = allocate(sizeof *source);
    *source = (Source){path, build->sources.count, .is_system = is_system};
    if (!is_system)
        source->contents = read_text_file(path);
    VECTOR_PUSH(build->sources, source);
    map_put(&build->sources_by_path, true_name(path), source);
    return source;
}

const Source *use_source(Build *build, Unit *unit, const char *path, bool is_system) {
    const Source *source = map_get(&build->sources_by_path, text_of(path));
    if (!source) {
        path = text_to_string(text_of(path));
        if (!(source = find_source(build, path)))
            source = add_source(build, path, is_system);
        map_put(&build->sources_by_path, text_of(path), (Source *)source);
    }
    if (!source->contents.line_count)
        return source;
    for (size_t i = 0; i < unit->sources.count; i++)
        if (unit->sources.items[i] == source)
            return source;
    VECTOR_PUSH(unit->sources, source);
    return source;
}

// The lines of system headers wait for the marker that returns to the user's file, since that is
// what tells where the #include was.
static void credit_include(Unit *unit, Origin next) {
    for (size_t i = unit->preprocessed.count; i--;) {
        PreprocessedLine *line = &unit->preprocessed.items[i];
        if (!line->header || line->origin.source)
            return;
        line->origin = (Origin){next.source, next.line - 1};
    }
}

void read_preprocessed(Build *build, Unit *unit) {
    const Step *step = unit->steps[STAGE_CPP];
    if (!step || step->status != STATUS_SUCCEEDED)
        return;
    TextFile file = read_text_file(step->output);
    LineMap map = {0};
    line_map_build(&map, unit->path, file.text);
    const char *header = NULL;
    for (size_t i = 0; i < map.markers.count; i++) {
        const LineMarker *marker = &map.markers.items[i];
        const Source *source = use_source(build, unit, marker->file, marker->in_system_header);
        if (!source->is_system)
            credit_include(unit, (Origin){source, marker->line});
        header = !source->is_system ? NULL : header ? header : source->path;

        size_t end = i + 1 < map.markers.count ? marker[1].first_index - 1 : file.line_count;
        for (size_t index = marker->first_index; index < end; index++) {
            PreprocessedLine line = {text_file_line(&file, index), index + 1, .header = header};
            if (!header)
                line.origin = (Origin){source, marker_line(marker, index)};
            if (trimmed(line.text).length)
                VECTOR_PUSH(unit->preprocessed, line);
        }
    }
}
