// What the checks of the C library's functions share. cc1/instrument/address/calls.def says which
// function gets which check, and with what arguments.
#pragma once

#include "lib/runtime/checks/address/mistakes.h"

// A number for an argument that is not to be held to a member. Programs parse the fixed fields of a
// file's header where they lie, and count on the next field to stop that.
enum { ANY_MEMBER = SITE_CALL_ARGUMENTS };

// `number` says which of the check's arguments this is, from 0 for the one after the site.
void check_range(const CheckSite *site, unsigned number, const void *pointer, size_t size,
                 Purpose purpose);

// Reads up to the terminator, but no more than `limit` bytes. Returns the length.
size_t check_string(const CheckSite *site, unsigned number, const char *string, size_t limit);
