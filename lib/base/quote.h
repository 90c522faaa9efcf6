// Writing the user's text into another language, where it has to stay text.
#pragma once

#include "lib/base/buffer.h"

// Any bytes as a string in double quotes that C and the assembler both read back unchanged.
void put_quoted(Buffer *buffer, Text text);

// The same for JSON. That must be Unicode, so a byte that is no part of UTF-8 is taken as Latin-1.
void put_json_string(Buffer *buffer, Text text);

// One word for the shell, in quotes if it needs them.
void put_shell_word(Buffer *buffer, const char *word);
