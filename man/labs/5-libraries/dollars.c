#include "coins.h"

int to_dollars(int cents) {
    return cents / 100;
}
