// Stands in front of the real to_cents, at link time.
#include <stdio.h>

int __real_to_cents(int dollars);

int __wrap_to_cents(int dollars) {
    printf("wrap: to_cents(%d)\n", dollars);
    return __real_to_cents(dollars);
}
