#include "coins.h"

int to_cents(int dollars) {
    return dollars * 100;
}
