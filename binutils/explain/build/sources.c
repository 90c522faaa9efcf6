// The user's source files. Each is read once, however many units use it and by whatever name.
#include "binutils/explain/build/internal.h"
#include "lib/base/file.h"
#include "lib/base/utf8.h"

#include <unistd.h>

// A name from a #line directive can be anything, even a device that never ends.
TextFile read_text_file(const char *path) {
    TextFile contents = {.text = {"", 0}};
    File file;
    if (!file_read_regular(&file, path))
        return contents;
    size_t skipped = byte_order_mark_length(file.bytes);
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

static void list_source(Unit *unit, const Source *source) {
    for (size_t i = unit->sources.count; i--;)
        if (unit->sources.items[i] == source)
            return;
    if (source->contents.line_count)
        VECTOR_PUSH(unit->sources, source);
}

void show_source(Unit *unit, const Source *source) {
    if (!source->contents.text.bytes)
        ((Source *)source)->contents = read_text_file(source->path);
    list_source(unit, source);
}

const Source *use_source(Build *build, Unit *unit, const char *path, bool is_system) {
    const Source *source = map_get(&build->sources_by_path, text_of(path));
    if (!source) {
        path = text_to_string(text_of(path));
        if (!(source = find_source(build, path)))
            source = add_source(build, path, is_system);
        map_put(&build->sources_by_path, text_of(path), (Source *)source);
    }
    if (!source->is_system)
        list_source(unit, source);
    return source;
}
