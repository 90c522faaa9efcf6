// Doing the same to each part of a file, such as the members of an archive, on several threads but
// with the very output and messages that one thread would give.
//
// Each part is first rehearsed, in any order: its text goes to a buffer of its own, and its
// messages are only counted. The texts are then joined in order. The rare part that had something
// to report is done again when its turn comes, this time aloud.
#pragma once

#include "lib/base/buffer.h"

// It may change only what belongs to its part, and must bear being run twice. It tests
// diag_failure_count to see whether something that it called has failed.
typedef void PartTask(void *context, size_t index, Buffer *out);

// `size` is that of all the parts, by which to judge whether threads will repay their cost; 0
// rules them out. `out` may be NULL if the task prints nothing. A task may call this in turn.
void for_each_part(size_t count, uint64_t size, PartTask *task, void *context, Buffer *out);
