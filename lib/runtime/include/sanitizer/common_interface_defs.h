/* What the interfaces of the run-time checks share. */
#ifndef __MINI_COMMON_INTERFACE_DEFS_H
#define __MINI_COMMON_INTERFACE_DEFS_H

#include <stddef.h>

#pragma GCC visibility push(default)

/* Call these on either side of a switch to another stack. The second tells which was left. */
void __sanitizer_start_switch_fiber(void **__saved, const void *__bottom, size_t __size);
void __sanitizer_finish_switch_fiber(void *__saved, const void **__bottom, size_t *__size);

#pragma GCC visibility pop

#endif
