// Runs all_is_right() one instruction at a time. At each, the unwinder must find its way to main's
// caller.
#include <execinfo.h>
#include <signal.h>
#include <unistd.h>

enum { TRAP_FLAG = 0x100, DEEPEST = 32, FEWEST_STEPS = 100 };

int all_is_right(void);
static void *caller_of_main;
static volatile int steps;

static void unwind(int signal) {
    void *frames[DEEPEST];
    for (int i = backtrace(frames, DEEPEST); i--;) {
        if (frames[i] == caller_of_main) {
            steps++;
            return;
        }
    }
    _exit(signal);
}

// The frame pointer keeps main's own description true while the flags are on the stack.
int main(void) {
    void *first_use;
    backtrace(&first_use, 1); // loads the unwinder
    caller_of_main = __builtin_return_address(0);
    __asm__ volatile("" : : "r"(__builtin_frame_address(0)));
    signal(SIGTRAP, unwind);
    __asm__ volatile("pushf; orq %0, (%%rsp); popf" : : "i"(TRAP_FLAG) : "memory", "cc");
    int is_right = all_is_right();
    __asm__ volatile("pushf; andq %0, (%%rsp); popf" : : "i"(~TRAP_FLAG) : "memory", "cc");
    return !is_right || steps < FEWEST_STEPS;
}
