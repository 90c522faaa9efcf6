// Arenas, vectors, maps and interners, on seeded random work.
#include "lib/base/intern.h"
#include "lib/base/map.h"
#include "lib/base/vector.h"
#include "tests/unit/unit.h"

UNIT_TEST(arena_memory_is_zeroed_and_aligned_after_reuse) {
    Arena arena = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 500; i++) {
            size_t size = i == 250 ? 1 << 20 : unit_random(&seed) % 3000 + 1;
            char *memory = arena_allocate_aligned(&arena, size, 16);
            ck_assert_uint_eq((uintptr_t)memory % 16, 0);
            ck_assert(memory[0] == 0 && memcmp(memory, memory + 1, size - 1) == 0);
            memset(memory, 0xff, size);
        }
        arena_reset(&arena);
    }
    arena_release(&arena);
}

UNIT_TEST(vector_can_push_its_own_item_while_growing) {
    VECTOR(int) numbers = {0};
    VECTOR_PUSH(numbers, 0);
    for (int i = 0; i < 1000; i++)
        VECTOR_PUSH(numbers, VECTOR_LAST(numbers) + 1);
    ck_assert_int_eq(VECTOR_POP(numbers), 1000);
    ck_assert_uint_eq(numbers.count, 1000);
}

UNIT_TEST(map_and_interner_agree_on_which_keys_are_equal) {
    Map map = {0};
    Interner names = {.record_size = sizeof(Interned)};
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        uint64_t number = unit_random(&seed) % 2000;
        Text key = text_of(format_string("%0*d", (int)(number % 20), (int)number));
        Interned *name = intern(&names, key);
        void **slot = map_slot(&map, key);
        ck_assert(!*slot || *slot == name);
        *slot = name;
        ck_assert_str_eq(name->text, key.bytes);
    }
    ck_assert_uint_eq(map.count, names.count);
    ck_assert_ptr_null(map_get(&map, text_of("absent")));
    ck_assert_ptr_null(interner_find(&names, text_of("absent")));
}
