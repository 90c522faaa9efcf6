// The source lines that the compiler recorded for a name in an object's .mini.types section.
#pragma once

#include "ld/link.h"
#include "lib/diag/diag.h"
#include "lib/types/record.h"

// Looks for a record of one of the roles in `roles`, which has a ROLE_BIT for each.
#define ROLE_BIT(role) (1U << (role))
bool find_record(const InputFile *file, Text name, unsigned roles, RecordDetails *details);

static inline Place recorded_place(RecordPlace place) {
    return (Place){.file = place.file, .line = place.line};
}
