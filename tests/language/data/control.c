#include "check.h"

void never_defined(void);

static int by_unsigned(unsigned value) {
    switch (value) {
    case 0: case 1: return 1;
    default: return 0;
    case 0x7ffffff0 ... 0x80000005: return 2;
    case 0xffffffff: return 3;
    }
}

static int by_long(long value) {
    int result = 0;
    switch (value) {
        result = 100;
    case -(1L << 40): result++;
    case -2: result++; break;
    case 1: case 2: case 3: if (value == 2) { case 4: result = 4; } else result = 5; break;
    case 6: result = 6;
    }
    return result;
}

static int count_in_fours(int count) {
    int done = 0, turns = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { done++;
    case 3:      done++;
    case 2:      done++;
    case 1:      done++; } while (--turns);
    }
    return done;
}

static int interpret(const char *program) {
    static const int offsets[] = {&&stop - &&stop, &&add - &&stop, &&twice - &&stop};
    int value = 0;
    goto *(&&stop + offsets[*program++ - '0']);
add: value++; goto *(&&stop + offsets[*program++ - '0']);
twice: value *= 2; goto *(&&stop + offsets[*program++ - '0']);
stop: return value;
}

static int into_dead_code(int enter) {
    int turns = 0;
    if (enter) goto inside;
    while (0) { turns += 10; inside: turns++; }
    if (0) { for (; turns < 5; turns++) { later: turns++; } return turns; }
    if (enter == 2) goto later;
    return turns;
}

int main(void) {
    CHECK(by_unsigned(1) == 1 && by_unsigned(2) == 0 && by_unsigned(0x7fffffff) == 2);
    CHECK(by_unsigned(0x80000005) == 2 && by_unsigned(0x80000006) == 0 && by_unsigned(-1) == 3);
    CHECK(by_long(-(1L << 40)) == 2 && by_long(-2) == 1 && by_long(2) == 4 && by_long(3) == 5);
    CHECK(by_long(4) == 4 && by_long(5) == 0 && by_long(6) == 6 && by_long((1L << 32) + 1) == 0);
    for (int count = 1; count < 10; count++)
        CHECK(count_in_fours(count) == count);
    CHECK(interpret("121210") == 7);
    CHECK(into_dead_code(0) == 0 && into_dead_code(1) == 1 && into_dead_code(2) == 5);

    int sum = 0;
    for (int i = 0;; i++) { if (i == 2) continue; if (i == 5) break; sum += i; }
    do { if (sum) continue; sum = 0; } while (0);
    CHECK(sum == 8);
    for (int i = 0; i < 3; i++) sum += ({ if (i == 1) continue; 10; });
    CHECK(sum == 28);

    // No reference is left to what cannot run.
    if (0) never_defined();
    if (sum && 0) never_defined();
    1 ? (void)0 : never_defined();
    switch (1) { case 0: never_defined(); case 1: break; default: never_defined(); }
    goto end;
    unused: never_defined();
    end:;
}
