/* How a program works with the search for leaks of -fsanitize=address and -fsanitize=leak. */
#ifndef __MINI_LSAN_INTERFACE_H
#define __MINI_LSAN_INTERFACE_H

#include "common_interface_defs.h"

#pragma GCC visibility push(default)

/* What this thread allocates between the two is never reported. They nest. */
void __lsan_disable(void);
void __lsan_enable(void);

/* Nor is the block that the pointer points into, or any that it leads to. */
void __lsan_ignore_object(const void *__pointer);

/* Memory to look through for pointers. All that is not mapped from a file is looked through anyway.
 */
void __lsan_register_root_region(const void *__start, size_t __size);
void __lsan_unregister_root_region(const void *__start, size_t __size);

/* Searches now and not at exit, and ends the program if something has leaked. */
void __lsan_do_leak_check(void);

/* Searches now as well as at exit. The result is 1 if something has leaked. */
int __lsan_do_recoverable_leak_check(void);

/* A program may define these: to return 1 for no search, and as if to start LSAN_OPTIONS. */
int __lsan_is_turned_off(void);
const char *__lsan_default_options(void);

#pragma GCC visibility pop

#endif
