// The runtime of -fsanitize=memory, which shares the heap of -fsanitize=address.
// lib/c/check_unset.h explains the method.
#pragma once

#include "lib/runtime/checks/address/objects.h"

#include "lib/c/check_unset.h"

#pragma GCC visibility push(hidden)
extern bool checks_unset; // the program or one of its libraries was built to
#pragma GCC visibility pop

// Fills a new block, if checked code asked for it.
void fill_block(void *block, size_t size, EventId event);

// For the arguments in a va_list. A value has 4 or 8 bytes.
void check_set_argument(const CheckSite *site, const void *value, size_t size);
ENTRY void __mini_check_set_string(const CheckSite *site, const char *string, size_t limit);

// ---- unset_reports.c

// A variable that was filled, so that a report can name it.
void remember_variable(const CheckSite *site, uintptr_t start, size_t size);
void remember_copy(const CheckSite *site, uintptr_t address);

// The address is 0 if the value came from no memory that is known.
void report_unset_value(const CheckSite *site, uintptr_t address, size_t size);

// A library function would read from `start`, and find `unset`.
void report_unset_bytes(const CheckSite *site, uintptr_t start, uintptr_t unset, bool is_string);
