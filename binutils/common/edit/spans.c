#include "binutils/common/edit/spans.h"

#include "binutils/common/files/block.h"
#include "lib/diag/diag.h"

#include <errno.h>
#include <unistd.h>

enum { FILL_BLOCK = 32 << 10, SMALLEST_HOLE = 1 << 20 };

// Sections far apart in memory make a raw file that is nearly all zeros, which need not be stored.
static void put_hole(Output *output, uint64_t size) {
    output_flush(output);
    off_t end = size > INT64_MAX ? -1 : lseek(output->descriptor, size, SEEK_CUR);
    if (end < 0 || ftruncate(output->descriptor, end) != 0)
        fatal("cannot write %s, which has a gap of %zu bytes: %s", output->name, (size_t)size,
              strerror(end < 0 ? EFBIG : errno));
}

static void put_span(Output *output, Span span) {
    size_t length = span.text.length;
    if (span.text.bytes)
        put_block(output, span.text);
    else if (!span.filler && length >= SMALLEST_HOLE && output->temporary)
        put_hole(output, length);
    else
        for (; length; length -= MIN(length, FILL_BLOCK))
            put_repeated(&output->buffer, span.filler, MIN(length, FILL_BLOCK));
}

void write_spans(Output *output, const Spans *spans) {
    for (size_t i = 0; i < spans->count; i++)
        put_span(output, spans->items[i]);
}

Text join_spans(const Spans *spans, Arena *arena) {
    size_t size = 0;
    for (size_t i = 0; i < spans->count; i++)
        size += spans->items[i].text.length;
    char *bytes = arena_allocate(arena, size), *at = bytes;
    for (size_t i = 0; i < spans->count; i++) {
        Span span = spans->items[i];
        if (span.text.bytes)
            memcpy(at, span.text.bytes, span.text.length);
        else
            memset(at, span.filler, span.text.length);
        at += span.text.length;
    }
    return (Text){bytes, size};
}
