// Sending each view of a finished link to its file, or to standard output.
#include "ld/views/views.h"

#include "lib/base/output.h"
#include "lib/base/terminal.h"

static void put_map_and_references(Buffer *out, const Link *link) {
    put_map(out, link);
    if (link->options.cross_reference)
        put_cross_references(out, link);
}

// A terminal would obey an escape sequence in a name.
static void print_view(const Link *link, void (*put)(Buffer *, const Link *)) {
    if (!output_is_terminal()) {
        put(standard_output(), link);
        return;
    }
    Buffer view = {0};
    put(&view, link);
    for (const char *at = buffer_string(&view); *at; at += *at == '\n') {
        Text line = {at, strcspn(at, "\n")};
        put_harmless(standard_output(), line);
        put_char(standard_output(), '\n');
        at += line.length;
    }
    buffer_free(&view);
}

static void write_view(const Link *link, const char *path, void (*put)(Buffer *, const Link *)) {
    if (!path)
        return;
    if (string_equal(path, "-")) {
        print_view(link, put);
        standard_output_flush();
        return;
    }
    if (string_equal(path, link->options.output))
        fatal("%s is the output, so it cannot hold a listing too", path);
    Output *output = output_open(path, OUTPUT_PLAIN);
    put(&output->buffer, link);
    output_close(output);
}

void write_views(const Link *link) {
    const Options *options = &link->options;
    write_view(link, options->why_file, put_extractions);
    write_view(link, options->map_file, put_map_and_references);
    if (options->cross_reference && !options->map_file)
        write_view(link, "-", put_cross_references);
    write_view(link, options->relocations_file, put_arithmetic);
    if (options->print_memory_usage)
        write_view(link, "-", put_regions);
}
