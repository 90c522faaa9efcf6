// Printing text that came from a file. A name may hold an escape sequence that a terminal would
// obey, so there its control characters are shown as ^[ and the like. Pipes get the exact bytes.
#pragma once

#include "lib/base/output.h"
#include "lib/base/terminal.h"

// For text on its way to standard output.
void put_name_text(Buffer *buffer, Text name);

static inline void put_name(Buffer *buffer, const char *name) {
    put_name_text(buffer, text_of(name));
}

// The same, followed by enough spaces to fill `width` columns.
void put_name_padded(Buffer *buffer, const char *name, size_t width);

// Shows control characters as ^[ on pipes too, as objdump and readelf do. Returns the width.
size_t put_name_with_carets(Buffer *buffer, Text name);
