// Doing the same to each member of an archive, on several threads, with the very output and
// messages that one thread would give.
//
// Each member is first rehearsed, in any order: its text goes to a buffer of its own, and its
// messages are only counted. The texts are then joined in order. The rare member that had something
// to report is done again when its turn comes, this time aloud.
#pragma once

#include "lib/base/buffer.h"

// It may change only what belongs to its member, and must bear being run twice. It tests
// diag_failure_count to see whether something that it called has failed.
typedef void MemberTask(void *context, size_t index, Buffer *out);

// `size` is that of all the members, by which to judge whether threads will repay their cost.
void for_each_member(size_t count, uint64_t size, MemberTask *task, void *context, Buffer *out);

// If so, the threads are already in use.
bool is_rehearsal(void);
