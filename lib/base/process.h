// Starting children and waiting for them, with signals taken as ordinary events.
#pragma once

#include "lib/base/file.h"
#include "lib/base/vector.h"

#include <sys/types.h>

// Between these two calls, a signal that would end the program waits for process_wait to report it.
void process_hold_signals(void);
void process_release_signals(void);

// Runs the program whose path is the first word, with these descriptors as its standard output and
// standard error. Returns -1, with errno set, if it cannot be started.
pid_t process_start(Strings *words, int output, int messages);

typedef struct Event {
    pid_t child; // that ended, or 0 if this program was signalled
    int status;  // as from waitpid, or the signal's number
} Event;

Event process_wait(void);

// Ends the program in the way that the signal would have, so that make and the shell see why.
_Noreturn void process_die_by(int signal_number);

// A file in memory for a child to write to. Closing it gives what was written.
int capture_open(void);
File capture_close(int descriptor);
