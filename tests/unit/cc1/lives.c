// The sets and ranges that the global allocator works with, against plain arrays.
#include "cc1/regalloc/life.h"
#include "tests/unit/unit.h"

// The sizes lie on both sides of each step from one level to the next.
UNIT_TEST(a_point_set_finds_the_next_member) {
    enum { CHANGES = 300 };
    static const Point lasts[] = {1, 63, 64, 65, 4095, 4096, 4097, 262143, 262144};
    Arena arena = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(lasts); i++) {
        Point last = lasts[i];
        PointSet set = point_set_create(&arena, last);
        bool *is_member = ARENA_ARRAY(&arena, bool, last + 1);
        is_member[last] = true;
        for (int change = 0; change < CHANGES; change++) {
            Point point = unit_random(&seed) % (last + 1), next = point;
            while (!is_member[next])
                next++;
            ck_assert_uint_eq(point_set_next(&set, point), next);
            if (change % 2 && next != last) {
                is_member[next] = false;
                point_set_remove(&set, next);
            } else {
                is_member[point] = true;
                point_set_add(&set, point);
            }
        }
    }
    arena_release(&arena);
}

enum { POINTS = 200 };

static Life random_life(Arena *arena, uint64_t *seed) {
    Life life = {0};
    uint64_t longest = 1 + unit_random(seed) % (POINTS / 4);
    for (Point start = unit_random(seed) % longest; start < POINTS;) {
        Point end = start + 1 + unit_random(seed) % longest;
        reserve_ranges(arena, &life, life.range_count + 1);
        life.ranges[life.range_count++] = (Range){start, end};
        start = end + 1 + unit_random(seed) % longest;
    }
    return life;
}

UNIT_TEST(an_intersection_is_live_where_both_lives_are) {
    enum { TRIALS = 50 };
    Arena arena = {0};
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        Life first = random_life(&arena, &seed), second = random_life(&arena, &seed);
        Life both = intersect_lives(&arena, &first, &second);
        for (Point point = 0; point < POINTS; point++)
            ck_assert(is_live_at(&both, point) ==
                      (is_live_at(&first, point) && is_live_at(&second, point)));
    }
    arena_release(&arena);
}
