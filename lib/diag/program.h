// What every tool does at its start and end.
#pragma once

#include "lib/base/vector.h"
#include "lib/target/target.h"

// Names the tool for messages, and replaces each @FILE argument by the words in that file.
void program_start(const char *name, int *argc, char ***argv);

// Flushes standard output, and exits with 1 if an error was reported and 0 if not.
_Noreturn void program_exit(void);

// For --help and --version: print to standard output and exit.
_Noreturn void program_print_and_exit(const char *text);
_Noreturn void program_print_version(void);

// The folder that holds bin/ and lib/mini/, found from the running executable.
const char *program_prefix(void);

// A new string: the path of a file in lib/mini/TRIPLE/, which holds what mini has for one target.
char *program_library(const Target *target, const char *name);
