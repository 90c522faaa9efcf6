// The lines of C in a listing, which -ah asks for. Each .loc brings up the line that it names, with
// any before it that have not been shown yet, so the whole file appears as the code goes through
// it.
#include "as/assembler.h"
#include "lib/base/file.h"

// A file that cannot be read has no lines.
static void read_lines(ListedFile *listed, const LineFile *named) {
    char *path = named->folder && named->name[0] != '/'
                     ? format_string("%s/%s", named->folder, named->name)
                     : text_to_string(text_of(named->name));
    File file;
    listed->was_sought = true;
    if (file_read_regular(&file, path) || file_read_regular(&file, named->name)) {
        for (const char *at = file.bytes, *end = at + file.size; at < end;) {
            const char *stop = memchr(at, '\n', end - at);
            stop = stop ? stop : end;
            VECTOR_PUSH(listed->lines, (Text){at, stop - at - (stop > at && stop[-1] == '\r')});
            at = stop + 1;
        }
    }
    free(path);
}

void listing_put_source_lines(Assembler *as, Buffer *out, uint16_t number, uint32_t line) {
    Listing *listing = &as->listing;
    if (number == listing->last_file && line == listing->last_line)
        return;
    listing->last_file = number;
    listing->last_line = line;
    if (!listing->files.count)
        VECTOR_ZERO(listing->files, as->lines.files.count);
    ListedFile *file = &listing->files.items[number];
    const LineFile *named = &as->lines.files.items[number];
    if (!file->was_sought)
        read_lines(file, named);
    for (size_t next = MIN(file->shown + 1, line); next <= MIN(line, file->lines.count); next++) {
        put_format(out, "%4zu:%-13s **** ", next, named->name);
        put_text(out, file->lines.items[next - 1]);
        put_char(out, '\n');
    }
    file->shown = MAX(file->shown, line);
}
