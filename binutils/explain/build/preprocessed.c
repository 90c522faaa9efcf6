// The preprocessor's output. The line markers in a .i say where each of its lines came from, and
// which headers are the system's.
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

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
            line.written = (Origin){source, marker_line(marker, index)};
            if (!header)
                line.origin = line.written;
            if (trimmed(line.text).length)
                VECTOR_PUSH(unit->preprocessed, line);
        }
    }
}
