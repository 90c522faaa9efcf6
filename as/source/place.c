// The way from a pointer into a source back to a file and a line.
#include "as/assembler.h"

// Counting goes on from where it last stopped, in either direction.
uint32_t source_true_line(Source *source, const char *at) {
    for (; source->counted < at; source->counted++)
        source->counted_lines += *source->counted == '\n';
    for (; source->counted > at; source->counted--)
        source->counted_lines -= source->counted[-1] == '\n';
    uint32_t lines = source->counted_lines;
    return source->first_line + (source->lines_per_copy ? lines % source->lines_per_copy : lines);
}

Place source_locate(Source *source, const char *at) {
    Place place = {.file = source->name, .line = source_true_line(source, at)};
    size_t low = 0, high = source->markers.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->markers.items[middle].at <= at)
            low = middle + 1;
        else
            high = middle;
    }
    if (low && source->markers.items[low - 1].file) {
        place.file = source->markers.items[low - 1].file;
        place.line += source->markers.items[low - 1].shift;
    }
    return place;
}

Place source_statement_place(const Assembler *as) {
    Source *source = as->sources.current;
    const char *at = as->statement;
    for (; source->is_expansion && source->parent; source = source->parent)
        at = source->use;
    return source_locate(source, at);
}
