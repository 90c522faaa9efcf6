// The predefined macros, as the text of their #define lines.
#pragma once

#include "cpp/options.h"
#include "lib/base/text.h"

// Those that describe the compiler, the target and its types, whatever the options.
Text target_definitions(const Options *options);

// Those that tell of the dialect and other options.
Text option_definitions(const Options *options);
