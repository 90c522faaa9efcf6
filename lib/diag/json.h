// -fdiagnostics-format=json, in gcc's layout. Messages are gathered into one array, each with its
// notes as children, and the array goes to standard error at exit unless it is empty.
#pragma once

#include "lib/diag/diag.h"

void json_add_message(Severity severity, const char *kind, const Place *place, const char *option,
                      const char *message);
