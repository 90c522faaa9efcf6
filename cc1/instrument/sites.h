// The places that are checked, and the records that tell the runtime library about them.
#pragma once

#include "cc1/ir/sink.h"
#include "cc1/sema/type.h"

// What becomes a CheckSite; see lib/c/check_site.h. Strings must last until the file is finished.
typedef struct Site {
    Check check;
    uint8_t kind;
    Range range;
    const char *name; // or NULL
    const char *type; // or NULL
    uint32_t detail;
    SiteId related; // if not 0, the record's `detail` is the distance to this site's
} Site;

// This is cheap. The record is made only if something asks for the site's address.
SiteId new_site(Site site);

// Good until the next site is made.
const Site *site_at(SiteId site);

// What a program does when the check at a site fails. Only a report needs the site's record.
typedef enum Failure { FAILURE_REPORTS, FAILURE_TRAPS, FAILURE_ABORTS } Failure;
Failure failure_of(SiteId site);

// The record is so many bytes into the block of all records.
IrSymbol *site_block(void);
uint32_t site_offset(SiteId site);

// Sends the block, if any record was made.
void write_sites(const IrSink *sink);
