#include "lib/c/user_file.h"

#include "lib/base/file.h"
#include "lib/base/utf8.h"
#include "lib/c/line_map.h"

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

bool load_source_line(UserFiles *files, Place *place) {
    void **slot = map_slot(&files->by_name, text_of(place->file));
    if (!*slot)
        *slot = read_user_file(place->file);
    const UserFile *file = *slot;
    if (!place->line || place->line > file->starts.count)
        return false;
    place->source = line_at_index(file->text, &file->starts, place->line - 1);
    return true;
}
