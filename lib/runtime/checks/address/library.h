// What the checks of the C library's functions share. cc1/instrument/address/calls.def says which
// function gets which check, and with what arguments.
#pragma once

#include "lib/runtime/checks/address/mistakes.h"

// `number` says which of the check's arguments this is, from 0 for the one after the site.
void check_range(const CheckSite *site, unsigned number, const void *pointer, size_t size,
                 Purpose purpose);

// Reads up to the terminator, but no more than `limit` bytes. Returns the length.
size_t check_string(const CheckSite *site, unsigned number, const char *string, size_t limit);
