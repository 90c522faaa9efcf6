// Reading text from left to right. Each take_ function moves `rest` past what it gives.
#pragma once

#include "lib/base/text.h"

Text trimmed(Text text);
bool text_starts_with(Text text, const char *prefix);
Text take_word(Text *rest);
Text take_line(Text *rest);
bool take_number(Text *rest, int base, uint64_t *number); // a whole word; else nothing moves
