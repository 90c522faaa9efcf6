// Debug information is most of many outputs, and nothing reads it once it has been relocated. So it
// need not take fresh pages in the image. Each thread puts it together in a small buffer, and
// writes that to its place in the file when it is full.
//
// A thread takes objects that follow each other, so their .debug_info sections follow each other in
// the output too, and so on. With one buffer for each output section, small ones go out together.
#include "ld/write/write.h"

enum {
    WORTH_STREAMS = 2 << 20,
    MOST_STREAMS = 32,
    ROUND_OFFSET = 64 << 10,
    USUAL_WRITE = 256 << 10
};

typedef struct Stream {
    char *bytes;
    size_t length, capacity;
    uint64_t offset; // of its bytes in the file
} Stream;

static Stream streams[PARALLEL_MOST_THREADS][MOST_STREAMS];

void choose_streams(Link *link) {
    OutputSections *chosen = &link->streamed;
    uint64_t size = 0;
    for (size_t i = 0; i < link->outputs.count && chosen->count < MOST_STREAMS; i++) {
        OutputSection *output = link->outputs.items[i];
        if (is_final_once_written(link, output) && !(output->flags & SHF_GROUP)) {
            VECTOR_PUSH(*chosen, output);
            size += output->size;
        }
    }
    if (size < WORTH_STREAMS || !link->output->temporary)
        chosen->count = 0;
    for (size_t i = 0; i < chosen->count; i++)
        chosen->items[i]->stream = i + 1;
    if (chosen->count)
        output_reserve(link->output, link->file_size);
}

// Writes all but the last `kept` bytes.
static void flush(const Link *link, Stream *stream, size_t kept) {
    size_t length = stream->length - kept;
    output_write_at(link->output, stream->bytes, length, stream->offset);
    if (kept)
        memmove(stream->bytes, stream->bytes + length, kept);
    stream->offset += length;
    stream->length = kept;
}

// The kernel keeps a file in larger pages, and so does less work, if writes end at round offsets.
static void make_room(const Link *link, Stream *stream, size_t size) {
    flush(link, stream, MIN((stream->offset + stream->length) % ROUND_OFFSET, stream->length));
    if (stream->length + size < stream->capacity)
        return;
    stream->capacity = MAX(MAX(size + ROUND_OFFSET, USUAL_WRITE), 2 * stream->capacity);
    char *bytes = permanent(stream->capacity, 1);
    stream->bytes = stream->length ? memcpy(bytes, stream->bytes, stream->length) : bytes;
}

void stage_section(const Link *link, const InputSection *section) {
    Stream *stream = &streams[parallel_thread][section->output->stream - 1];
    uint64_t offset = section->output->offset + section->offset;
    size_t padding = section->padding;
    if (stream->offset + stream->length + padding != offset) {
        flush(link, stream, 0);
        stream->offset = offset;
        padding = 0; // what is never written reads as zeros
    }
    if (stream->length + padding + section->size >= stream->capacity)
        make_room(link, stream, padding + section->size);
    bool is_copied_whole = section->data && section->shape == SHAPE_WHOLE;
    memset(stream->bytes + stream->length, 0, padding + (is_copied_whole ? 0 : section->size));
    staged_section = stream->bytes + stream->length + padding;
    stream->length += padding + section->size;
}

void flush_streams(const Link *link) {
    for (size_t i = 0; i < PARALLEL_MOST_THREADS; i++)
        for (size_t j = 0; j < link->streamed.count; j++)
            flush(link, &streams[i][j], 0);
}
