// Every file that mini writes goes through here, so that no failure can lose one.
//
// A regular or absent target is written under a temporary name beside it and renamed by
// output_close. If the program exits or is signalled before that, the temporary file is removed
// and the target is untouched. Anything else, such as a device or a pipe, is written in place,
// and so is an empty file that the driver made to pass between two stages.
// A failed write ends the program with a message.
#pragma once

#include "lib/base/buffer.h"

#include <sys/types.h>

typedef enum OutputFlags {
    OUTPUT_PLAIN = 0,
    OUTPUT_EXECUTABLE = 1,  // give it execute permission
    OUTPUT_EDITS_INPUT = 2, // it may replace a file that was read; otherwise that is refused
} OutputFlags;

typedef struct Output {
    Buffer buffer; // write here, with the put_ functions
    const char *name;
    OutputFlags flags;
    int descriptor;
    size_t written;      // bytes so far
    _Atomic int failure; // the errno of an output_write_at
    char *target;        // the name with links followed
    char *temporary;     // NULL when writing in place
    struct Output *next_open;
} Output;

// The path "-" means standard output.
Output *output_open(const char *path, OutputFlags flags);

void output_flush(Output *output);

// Writes a large block without copying it through the buffer.
void output_write(Output *output, const void *bytes, size_t size);

// The next three write the parts of a file in any order. It must have a `temporary`.

// Any thread may call it. A failure is reported by output_close.
void output_write_at(Output *output, const void *bytes, size_t size, uint64_t offset);

// Says how large the file will be, which makes writing it quicker.
void output_reserve(const Output *output, uint64_t size);

// Lays the file under the start of a zeroed image that is aligned to a huge page, so that what is
// stored there need not be written. Returns for how many bytes, which is 0 where that would not
// pay.
size_t output_map(Output *output, char *image, size_t size);

// Each of these ends the Output: one gives the file its name, the other abandons it.
void output_close(Output *output);
void output_discard(Output *output);

// Standard output, for tools that print. program_exit flushes it.
Buffer *standard_output(void);
void standard_output_flush(void);
