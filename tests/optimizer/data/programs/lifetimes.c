// A store that is delayed until a loop ends must not land in a variable that has since been given
// the same part of the frame.
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static

#define LAST_ENTRY(NAME, ADDRESS)                                                                  \
    APART int NAME(int last, int which) {                                                          \
        for (int turn = 0;; turn++) {                                                              \
            {                                                                                      \
                char bytes[64];                                                                    \
                *(int *)(ADDRESS) = turn + 1000;                                                   \
            }                                                                                      \
            {                                                                                      \
                int table[16];                                                                     \
                table[turn & 7] = turn;                                                            \
                if (turn >= last)                                                                  \
                    return table[which];                                                           \
            }                                                                                      \
        }                                                                                          \
    }

LAST_ENTRY(named, bytes)
LAST_ENTRY(aligned_by_hand, ((uintptr_t)bytes + 15) & ~(uintptr_t)15)
LAST_ENTRY(chosen, which < 4 ? bytes : bytes + 16)
LAST_ENTRY(moved, (uintptr_t)bytes + 4 * which)

int main(void) {
    for (int which = 0; which < 8; which++)
        printf("%d %d %d %d\n", named(8 + which, which), aligned_by_hand(8 + which, which),
               chosen(8 + which, which), moved(8 + which, which));
}
