// The process in which a tool runs while it is fuzzed, so that a crash does not end the fuzzing.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The coverage counters of this process, by the names that the linker gives their section's ends.
extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

typedef struct Worker {
    char *program;
    const char *root;  // the only folder that the tool can see
    char **commands;   // each is the tool's arguments, with a space between them
    int messages;      // the descriptor that takes the tool's standard error
    uint8_t *counters; // shared memory, which holds the coverage of the last run
} Worker;

typedef struct Outcome {
    int exit_status;
    bool was_slow;
    bool is_last; // the worker has ended, and another must be started
} Outcome;

// Reads the index of a command from the socket, runs it, answers with an Outcome, and so on.
// A run that takes too long kills the process with SIGPROF.
_Noreturn void worker_serve(const Worker *worker, int socket);
