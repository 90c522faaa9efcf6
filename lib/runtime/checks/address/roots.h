// Where the search for leaks starts: all memory outside the heap in which the program may keep a
// pointer.
#pragma once

#include "lib/runtime/checks/address/threads.h"

typedef struct Span {
    uintptr_t start, end;
} Span;

// Takes the lock and holds the other threads still, so that their registers are on their stacks.
void stop_world(void);
void resume_world(void);

// While the world is stopped. This thread's stack counts from `stack` up. False if the process's
// mappings cannot be listed.
bool visit_roots(uintptr_t stack, void (*visit)(Span span));

// Whether the code is the dynamic linker's, which keeps pointers where no search finds them.
bool is_in_loader(uintptr_t code);
