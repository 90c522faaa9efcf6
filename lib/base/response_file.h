// An argument @FILE stands for the words in that file, which gets round the kernel's limit on the
// length of a command.
#pragma once

#include "lib/base/vector.h"

// Adds the argument, or the words that it stands for.
void add_expanded_argument(Strings *arguments, const char *argument);

// Writes a file that expands to exactly these words.
void write_response_file(const char *path, const char *const *words, size_t count);
