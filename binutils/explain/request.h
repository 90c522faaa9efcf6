// The command line. mini-explain has a few options of its own, and the rest are for mini-cc.
#pragma once

#include "lib/base/vector.h"

#include <sys/types.h>

typedef struct WantedLine {
    const char *path;
    uint32_t number;
} WantedLine;

typedef struct Request {
    Strings arguments; // for the driver, or else one linked program
    const char *page_path;
    const char *kept_folder;
    VECTOR(WantedLine) lines;
    Strings addresses, frames, calls;
    bool wants_chart;
    pid_t process; // or 0
} Request;

// A mistake ends the program with a message.
Request read_request(int argc, char **argv);
