#include "check.h"
#include <stddef.h>
#include <string.h>

struct point { char tag; long x, y; };
struct shape { struct point corners[3]; char name[6]; double area; unsigned flag : 2; };
#define SHAPE {.corners[1] = {'b', 1, 2}, .corners[2].y = -3, .name = "tri", 1.5, 3}
static struct shape fixed = SHAPE;
static struct { int count; short items[]; } flexible = {3, {7, 8, 9}};
static long *inside = &fixed.corners[1].y;
static const char *const words[] = {"one", "two" + 1, [4] = "one"};
static int *unnamed = (int[]){4, 5, 6};
static long double large[] = {[1 ... 2] = 1.25};
static const wchar_t *wide = L"wide";

OPAQUE static void dirty_the_stack(void) { volatile char junk[4096]; memset((char *)junk, -1, sizeof junk); }
OPAQUE static struct point swapped(const struct point *p) { struct point q; q.x = p->y; q.y = p->x; return q; }

OPAQUE static void check_locals(void) {
    struct shape local = SHAPE;
    CHECK(local.corners[0].x == 0 && local.corners[2].y == -3 && local.name[5] == 0 && local.flag == 3);
    int calls = 0, many[100] = {[1 ... 90] = ++calls, [50] = 7}, few[4] = {[0 ... 2] = ++calls};
    CHECK(calls == 2 && !many[0] && many[90] == 1 && many[50] == 7 && !many[91] && few[2] == 2 && !few[3]);
    short table[24] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20};
    CHECK(table[19] == 20 && table[23] == 0);
    char exact[3] = "abc", padded[64] = "a string that is longer than thirty-two bytes";
    CHECK(!memcmp(exact, "abc", 3) && strlen(padded) == 45 && !padded[63]);
    struct point p = {'p', 1, 2};
    p = (struct point){p.tag, p.y, p.x};
    CHECK(p.x == 2 && p.y == 1);
    p = swapped(&p);
    CHECK(p.x == 1 && p.y == 2);
    for (int turn = 0; turn < 2; turn++) CHECK((int[2]){1}[1]++ == 0);
}

static struct { char a, b; } ranged[2][6] = {[0][0 ... 4] = {1, 2}, [0][1].b = 3, [0 ... 1][3 ... 5].a = 4, [1][4].a = 5};

int main(void) {
    CHECK(!memcmp(ranged, "\1\2\1\3\1\2\4\2\4\2\4\0" "\0\0\0\0\0\0\4\0\5\0\4\0", sizeof ranged));
    CHECK(*inside == 2 && fixed.area == 1.5 && !strcmp(fixed.name, "tri") && flexible.items[2] == 9);
    CHECK(!strcmp(words[1], "wo") && !words[3] && words[0] == words[4] && unnamed[2] == 6);
    CHECK(large[0] == 0 && large[2] == 1.25 && (size_t)wide % sizeof(wchar_t) == 0 && wide[3] == 'e');
    dirty_the_stack();
    check_locals();
}
