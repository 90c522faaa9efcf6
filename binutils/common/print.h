// Printing text that came from a file. A name may hold an escape sequence that a terminal would
// obey, so there its control characters are shown as ^[ and the like. Pipes get the exact bytes.
#pragma once

#include "lib/base/output.h"

bool output_is_terminal(void);

// For text on its way to standard output.
void put_name_text(Buffer *buffer, Text name);

static inline void put_name(Buffer *buffer, const char *name) {
    put_name_text(buffer, text_of(name));
}

// The same, followed by enough spaces to fill `width` columns.
void put_name_padded(Buffer *buffer, const char *name, size_t width);

// Copies a small block into the output's buffer, and writes a large one straight to the file.
static inline void put_block(Output *output, Text block) {
    if (block.length < output->buffer.capacity / 2)
        put_text(&output->buffer, block);
    else
        output_write(output, block.bytes, block.length);
}
