#pragma once

#include "lib/target/target.h"

extern const Target x86_64_target;
