#include "shape.h"

static _Thread_local const char *word = "hello";

const char *greeting(void) {
    return word;
}
