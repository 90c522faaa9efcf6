// --compress-debug-sections. What a section compresses to is known only once it has been relocated,
// so each shrinks in the finished image, and what follows it moves up.
#include "ld/layout/layout.h"
#include "ld/write/write.h"
#include "lib/elf/compression.h"

typedef struct Compressor {
    Link *link;
    Text *results; // for each output section; empty if it stays as it is
} Compressor;

static void compress_section(void *context, size_t index) {
    const Compressor *compressor = context;
    const OutputSection *output = compressor->link->outputs.items[index];
    if (!is_written(output) || output->flags & SHF_ALLOC || !starts_with(output->name, ".debug"))
        return;
    Elf64_Chdr header = {compressor->link->options.compression, 0, output->size, output->alignment};
    size_t header_size = record_size(RECORD_COMPRESSION);
    // The result must fit where the section lies, even once aligned.
    size_t room = output->size - MIN(output->size, header_size + machine.word_size);
    char *bytes = allocate(header_size + room);
    store_compression_header(bytes, header);
    Text plain = {compressor->link->image + output->offset, output->size};
    size_t size = compress_stream(header.ch_type, EFFORT_QUICK, plain, bytes + header_size, room);
    if (size)
        compressor->results[index] = (Text){bytes, header_size + size};
}

void compress_debug_sections(Link *link) {
    Compressor compressor = {link, NEW_ARRAY(Text, link->outputs.count)};
    parallel_for(link->outputs.count, compress_section, &compressor);
    uint64_t at = MAX(link->loaded_size, record_size(RECORD_FILE_HEADER));
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->is_omitted || output->segment)
            continue;
        Text contents = compressor.results[i];
        if (contents.length) {
            output->flags |= SHF_COMPRESSED;
            output->alignment = machine.word_size;
            output->size = contents.length;
        } else {
            contents = (Text){link->image + output->offset, file_bytes(output)};
        }
        output->offset = unloaded_offset(output, at);
        memmove(link->image + output->offset, contents.bytes, contents.length);
        memset(link->image + at, 0, output->offset - at);
        at = output->offset + contents.length;
    }
    end_file_at(link, at);
    memset(link->image + at, 0, link->file_size - at);
}
