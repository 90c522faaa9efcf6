#include "shapes.h"
extern "C" int printf(const char *, ...);
int main() {
    try {
        fail(twice(2));
    } catch (const Failure &failure) {
        printf("%d %d\n", failure.code, counter());
    }
}
