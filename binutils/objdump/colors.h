// The colours of --disassembler-color. An instruction is printed as plain text first, and its
// instruction set then says what each piece of that text is, so a plain listing pays nothing.
#pragma once

#include "lib/base/buffer.h"

typedef enum Palette { PALETTE_NONE, PALETTE_BASIC, PALETTE_EXTENDED } Palette;

typedef enum Role {
    ROLE_PLAIN,
    ROLE_MNEMONIC,
    ROLE_REGISTER,
    ROLE_NUMBER,
    ROLE_SYMBOL,
    ROLE_COMMENT,
} Role;

void put_colored(Buffer *out, Palette palette, Role role, Text text);

// For text such as "1156 <main+0x1d>".
void put_colored_target(Buffer *out, Palette palette, Text text);
