#include <assert.h>

int main(void) {
    struct { int count, room; } stack = {9, 8};
    assert(stack.count <= stack.room);
}
