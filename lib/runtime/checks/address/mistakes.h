// Putting mistakes with memory into words. Each function returns only if the site recovers.
#pragma once

#include "lib/runtime/checks/address/objects.h"

enum { LONGEST_PHRASE = 240 };

typedef struct Phrase {
    char text[LONGEST_PHRASE];
} Phrase;

__attribute__((format(printf, 1, 2))) Phrase phrase(const char *format, ...);
Phrase name_of(const Object *object);

// Says where the object was made, and where it was freed.
void add_notes(Report *report, const Object *object);

typedef enum Purpose { TO_READ, TO_WRITE, TO_READ_STRING } Purpose;

typedef struct Access {
    const CheckSite *site; // of the expression, or of the call of the C library
    uintptr_t start;
    size_t size;
    Purpose purpose;
} Access;

// Some byte of it is poisoned.
void report_poisoned(Access access);

// It starts in the member that its site names, and is too long for that.
void report_beyond_member(Access access, size_t room);

void report_bad_stream(const CheckSite *site, uintptr_t stream);

void report_overlap(const CheckSite *site, uintptr_t to, uintptr_t from, size_t size);

// The site is NULL for a call from unchecked code.
void report_bad_free(const CheckSite *site, uintptr_t address);
void report_large_request(const CheckSite *site, size_t count, size_t size);

// For check.S.
void report_access(const CheckSite *site, uintptr_t address, size_t width);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
