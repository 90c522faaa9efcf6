// Text that came from a file may hold an escape sequence, which a terminal would obey.
#pragma once

#include "lib/base/buffer.h"

enum { ASCII_DELETE = 0x7f, CONTROL_BIT = 0x40 };

bool output_is_terminal(void);

// Shows control characters as ^[ and the like, and bytes that are not UTF-8 as <9b>.
COLD void put_harmless(Buffer *buffer, Text text);

// The same for one character, which is taken off `rest`. Returns the number of columns that it
// fills.
size_t put_harmless_character(Buffer *buffer, Text *rest);
