#include "check.h"
#include <alloca.h>
#include <setjmp.h>
#include <stdint.h>
#include <string.h>

static char trail[16];
static void mark(char *letter) { strncat(trail, letter, 1); *letter = '?'; }
#define MARKED(name) char name __attribute__((cleanup(mark))) = #name[0]

static char leave(int how) {
    trail[0] = 0;
    MARKED(a);
    for (int turn = 0; turn < 2; turn++) {
        MARKED(b);
        if (how == 0) break;
        if (how == 1) continue;
        MARKED(c);
        if (how == 2) goto out;
        return c;
    }
out:
    return ({ MARKED(d); d; });
}

static int corner(int rows, int columns, int grid[rows][columns]) {
    return grid[rows - 1][columns - 1] + sizeof grid[0];
}

struct big { long values[5]; };
OPAQUE static void touch(void *memory) { *(volatile char *)memory = 1; }
static jmp_buf back;
static void *builtin_back[5];
OPAQUE static void jump_back(void) { __builtin_longjmp(builtin_back, 1); }

static int count_visits(void) {
    volatile int visits = 0;
    if (setjmp(back) < 2) longjmp(back, ++visits);
    if (!__builtin_setjmp(builtin_back)) { visits++; jump_back(); }
    return visits;
}

int main(void) {
    CHECK(leave(0) == 'd' && !strcmp(trail, "bda") && leave(1) && !strcmp(trail, "bbda"));
    CHECK(leave(2) && !strcmp(trail, "cbda") && leave(3) == 'c' && !strcmp(trail, "cba"));

    int n = HIDE(3), grid[n][n + 1];
    n = 1000000;
    grid[2][3] = 100;
    CHECK(sizeof grid == 48 && corner(3, 4, grid) == 116 && &grid[2] - &grid[0] == 2);
    // These would overflow the stack if storage were not freed.
    for (int turn = 0; turn < 100; turn++) { char block[n]; touch(block); if (turn % 2) continue; }
    int turns = 0;
    { again:; char block[n]; touch(block); if (++turns < 100) goto again; }

    char *kept;
    { char scratch[HIDE(8)]; touch(scratch); kept = strcpy(alloca(8), "kept"); }
    { char scratch[HIDE(256)]; memset(scratch, 0, 256); touch(scratch); }
    CHECK(!strcmp(kept, "kept"));
    _Alignas(64) char fixed[3], variable[HIDE(3)];
    CHECK(HIDE((uintptr_t)fixed) % 64 == 0 && HIDE((uintptr_t)variable) % 64 == 0);

    struct { char text[HIDE(5)]; int after; } first, second;
    first.after = 7;
    second = first;
    CHECK(second.after == 7 && sizeof second == 12);

    struct big copy = ({ struct big inner = {{1, 2, 3, 4, 5}}; inner; });
    CHECK(copy.values[4] == 5 && (HIDE(0) ? copy : (struct big){{9}}).values[0] == 9);

    CHECK(count_visits() == 3);
}
