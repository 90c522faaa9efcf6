// The kernel does not know that a parent will only wait. It sees a busy processor, and moves the
// child to another at fork or at exec; when the child ends, it wakes the parent on another too.
// Each move waits for a processor to wake up or to finish its turn, and starts with cold caches.
//
// So the parent binds itself to the processor that it is on, and the child inherits that. Once it
// is running the child must be set free, or it could not use threads or get out of another
// program's way. It learns what was allowed from the environment: a digit for each processor.
#include "lib/base/hand_over.h"

#include "lib/base/common.h"

#include <sched.h>
#include <stdlib.h>

static const char VARIABLE[] = "MINI_PROCESSORS";

static cpu_set_t allowed;
static bool is_bound;

void hand_over_begin(void) {
    int current = sched_getcpu();
    if (is_bound || current < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    char digits[CPU_SETSIZE + 1] = "";
    for (int i = 0, left = CPU_COUNT(&allowed); left; left -= digits[i++] == '1')
        digits[i] = CPU_ISSET(i, &allowed) ? '1' : '0';
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(current, &only);
    is_bound = setenv(VARIABLE, digits, true) == 0;
    if (is_bound)
        sched_setaffinity(0, sizeof only, &only);
}

void hand_over_end(void) {
    if (!is_bound)
        return;
    is_bound = false;
    unsetenv(VARIABLE);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

void hand_over_accept(void) {
    const char *digits = getenv(VARIABLE);
    if (!digits)
        return;
    for (int i = 0; digits[i] && i < CPU_SETSIZE; i++)
        if (digits[i] == '1')
            CPU_SET(i, &allowed);
    is_bound = true;
    hand_over_end();
}
