#include "shapes.h"
struct Guard { ~Guard() { counter() += 10; } };
void fail(int code) {
    Guard guard;
    Failure failure;
    failure.code = twice(code);
    throw failure;
}
