// What the compiler leaves in a checked program about each place that it checks, and what the
// runtime library reads when the check fails. It is why a report's first line needs no -g.
//
// A file's sites and their strings are one block of read-only bytes. They point to one another by
// distance, so the loader has nothing to relocate, and a page of them is read only for a report.
#pragma once

#include <stdint.h>

typedef enum Check {
#define CHECK(id, ...) CHECK_##id,
#define GROUP(...)
#include "lib/c/checks.def"
    CHECK_COUNT
} Check;

// The distance from the start of the site to a string. It is empty if there is nothing to say.
typedef int32_t SiteString;

typedef struct CheckSite {
    SiteString file;
    SiteString text; // the expression as it was written, up to the end of its first line
    SiteString name; // of the object concerned
    SiteString type; // as C spells it
    uint32_t line;
    uint32_t detail;  // a number that the check needs, such as the size of an access
    uint16_t column;  // where `text` starts, in bytes from 1
    uint8_t check;    // a Check
    uint8_t kind : 7; // which of the check's mistakes this is; each part has its own enum
    uint8_t recovers : 1;
} CheckSite;

enum { CHECK_SITE_SIZE = 28, CHECK_SITE_ALIGNMENT = 4 };

static inline const char *site_string(const CheckSite *site, SiteString string) {
    return (const char *)site + string;
}
