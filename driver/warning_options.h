// What the driver has to say about -W options that are well formed but do nothing here.
#pragma once

#include "driver/request.h"

// If the request compiles any C: warns of each option that is for another language, and names in
// one note the checks that -Werror=NAME asks for and we do not make.
void report_idle_warning_options(const Request *request);
