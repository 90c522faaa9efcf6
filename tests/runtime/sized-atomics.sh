# The functions of libatomic for sizes that our own compiler never calls them for.
cat >calls.c <<'END'
#include <assert.h>
#define CHECK(Word)                                                                   \
    {                                                                                 \
        static const Word fixed = 9;                                                  \
        Word cells[3] = {1, -2, 3}, expected = 5, *cell = &cells[1];                  \
        assert(__atomic_load_n(&fixed, __ATOMIC_ACQUIRE) == 9);                       \
        assert(__atomic_fetch_add(cell, 3, __ATOMIC_SEQ_CST) == (Word)-2);            \
        assert(__atomic_exchange_n(cell, 12, __ATOMIC_SEQ_CST) == 1);                 \
        assert(__atomic_fetch_nand(cell, 6, __ATOMIC_SEQ_CST) == 12);                 \
        assert(!__atomic_compare_exchange_n(cell, &expected, 7, 0, 5, 5));            \
        assert(expected == (Word)~4);                                                 \
        assert(__atomic_compare_exchange_n(cell, &expected, 7, 0, 5, 5));             \
        assert(cells[0] == 1 && cells[1] == 7 && cells[2] == 3);                      \
    }
int main(void) { CHECK(unsigned char) CHECK(unsigned short) CHECK(unsigned) CHECK(unsigned long long) }
END
gcc -fno-inline-atomics -c calls.c
nm calls.o >wanted
has wanted __atomic_load_1 __atomic_fetch_add_2 __atomic_exchange_4 __atomic_compare_exchange_8
mini-cc calls.o -latomic -o calls
./calls

# As autoconf asks for one.
echo 'char __atomic_fetch_add_4(); int main(void) { return __atomic_fetch_add_4(); }' >probe.c
mini-cc -w probe.c -latomic -o probe
