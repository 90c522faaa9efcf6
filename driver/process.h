// Starting children and waiting for them, with signals taken as ordinary events.
#pragma once

#include "driver/command.h"

#include <sys/types.h>

// From here on, a signal that would end the driver is held until process_wait reports it.
void process_hold_signals(void);

// The child's standard error is `messages`. Returns -1, with errno set, if it cannot be started.
pid_t process_start(Command *command, int messages);

typedef struct Event {
    pid_t child; // that ended, or 0 if the driver was signalled
    int status;  // as from waitpid, or the signal's number
} Event;

Event process_wait(void);

// Ends the driver in the way that the signal would have, so that make and the shell see why.
_Noreturn void process_die_by(int signal_number);
