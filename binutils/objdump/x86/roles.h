// What each piece of an instruction's text is, in either syntax.
#pragma once

#include "binutils/objdump/colors.h"

// `text` has no comment in it.
void x86_put_colored(Buffer *out, Palette palette, const char *text);
