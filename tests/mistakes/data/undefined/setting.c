#include <stdlib.h>
#include <string.h>

int main(void) {
    const char *name = getenv("NO_SUCH_SETTING");
    return strlen(name) > 9;
}
