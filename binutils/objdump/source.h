// The source that made the code: its place for -l, and its text for -S.
#pragma once

#include "binutils/objdump/image.h"

typedef struct Source Source;

// NULL if the image is a bare file. source_close takes that too.
Source *source_open(const Image *image);
void source_close(Source *source);

// Each prints what has changed since the last call.
void source_show(Source *source, const Part *part, uint64_t offset);
void source_show_for_relocation(Source *source, const Part *part, uint64_t offset);
