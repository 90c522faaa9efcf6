// Printing text that came from a file. A name may hold an escape sequence that a terminal would
// obey, so there its control characters are shown as ^[ and the like. Pipes get the exact bytes.
#pragma once

#include "lib/base/output.h"
#include "lib/base/terminal.h"
#include "lib/elf/archive.h"

// For text on its way to standard output.
void put_name_text(Buffer *buffer, Text name);

static inline void put_name(Buffer *buffer, const char *name) {
    put_name_text(buffer, text_of(name));
}

// The same, followed by enough spaces to fill `width` columns.
void put_name_padded(Buffer *buffer, const char *name, size_t width);

// A member's permissions, owner, size and date, as `ar tv` shows them before its name.
void put_member_details(Buffer *buffer, ArchiveStamp stamp, size_t size);

// Copies a small block into the output's buffer, and writes a large one straight to the file.
static inline void put_block(Output *output, Text block) {
    if (block.length < output->buffer.capacity / 2)
        put_text(&output->buffer, block);
    else
        output_write(output, block.bytes, block.length);
}

// Shows control characters as ^[ on pipes too, as objdump and readelf do. Returns the width.
size_t put_name_with_carets(Buffer *buffer, Text name);

// Bytes as a hex dump shows them: a dot for each that is not printable ASCII; up to sixteen of them
// in four groups, padded to the full width; and whole lines, each with its address.
void put_printable(Buffer *buffer, Text bytes);
void put_hex_words(Buffer *buffer, Text bytes, uint64_t offset); // groups start at multiples of 4
void put_hex_dump(Buffer *buffer, Text bytes, uint64_t address);

static inline void write_hex_byte(char *at, uint8_t byte) {
    at[0] = "0123456789abcdef"[byte >> 4];
    at[1] = "0123456789abcdef"[byte & 15];
}
