// Making output sections.
#pragma once

#include "ld/link.h"

OutputSection *new_output(const char *name);

// Works out an output section's type, flags and alignment from its members and its script.
void describe_output(const Link *link, OutputSection *output);

bool has_contents(const OutputSection *output);
