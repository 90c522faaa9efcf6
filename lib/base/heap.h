// Huge pages for a tool that is about to allocate a megabyte or so, whatever its input.
#pragma once

#include "lib/base/common.h"

// Call it once, before any thread starts. From then on malloc, and with it every arena, draws on
// huge pages, if the kernel has any to give.
void heap_use_huge_pages(void);

// The same, for a tool whose memory goes with the size of its input. It may be called for each.
void heap_expect_input(size_t size);

// Whether it had. The answer is false until heap_use_huge_pages is called.
bool heap_is_huge(void);

// Call it after an allocation, to give whatever the heap has grown by huge pages too.
void heap_note_growth(void);
