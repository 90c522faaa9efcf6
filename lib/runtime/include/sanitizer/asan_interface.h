/* How a program works with -fsanitize=address. The macros do nothing without that option. */
#ifndef __MINI_ASAN_INTERFACE_H
#define __MINI_ASAN_INTERFACE_H

#include "common_interface_defs.h"

#pragma GCC visibility push(default)

/* Forbids or allows access to the bytes. They are exact if the region starts and ends on multiples
   of 8; otherwise fewer bytes may be forbidden than were asked for. */
void __asan_poison_memory_region(const volatile void *__start, size_t __size);
void __asan_unpoison_memory_region(const volatile void *__start, size_t __size);

int __asan_address_is_poisoned(const volatile void *__address);

/* The first of the bytes that may not be touched, or a null pointer. */
void *__asan_region_is_poisoned(void *__start, size_t __size);

/* Call this before leaving frames in some way other than a return or a longjmp. */
void __asan_handle_no_return(void);

/* A program may define this. Its result is read as if it came before ASAN_OPTIONS. */
const char *__asan_default_options(void);

#pragma GCC visibility pop

#ifdef __SANITIZE_ADDRESS__
#define ASAN_POISON_MEMORY_REGION(start, size) __asan_poison_memory_region((start), (size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) __asan_unpoison_memory_region((start), (size))
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

#endif
