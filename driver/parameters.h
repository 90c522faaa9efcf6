// --param NAME=VALUE, which sets a limit inside gcc.
#pragma once

// Reports a name that gcc 12 lacks, or a value of the wrong kind.
void check_parameter(const char *assignment);
