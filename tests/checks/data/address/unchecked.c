#include <setjmp.h>
#include <stddef.h>

void jump_unchecked(jmp_buf place) {
    longjmp(place, 1);
}

void with_unchecked_array(void (*use)(char *array, size_t size)) {
    char array[40000];
    use(array, sizeof array);
}
