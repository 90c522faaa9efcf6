// What every part of the checks' runtime shares. man/internals/checks.md is the guide.
#pragma once

// This header comes before the C library's in every file.
#define _GNU_SOURCE 1

#include "lib/c/check_site.h"

#include <stdbool.h>
#include <stddef.h>

// Marks what checked code calls. The dynamic linker joins these names across a process, which is
// what gives it one copy of the runtime's state. Their names start with __mini_.
#define ENTRY __attribute__((visibility("default")))

#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
