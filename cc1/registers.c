#include "cc1/registers.h"

RegisterFile target_registers;

Register preferred_register(RegisterSet candidates) {
    const RegisterSet *preferred = target_registers.preferences;
    while (candidates && !(candidates & *preferred))
        preferred++;
    return first_register(candidates & *preferred);
}
