#include "cc1/registers.h"

RegisterFile target_registers;
