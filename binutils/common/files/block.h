// Writing the contents of sections and members, which may be a few bytes or most of the file.
#pragma once

#include "lib/base/output.h"

// Copies a small block into the output's buffer, and writes a large one straight to the file.
static inline void put_block(Output *output, Text block) {
    if (block.length < output->buffer.capacity / 2)
        put_text(&output->buffer, block);
    else
        output_write(output, block.bytes, block.length);
}
