#pragma once

#include "lib/target/target.h"

extern const Target i386_target;
