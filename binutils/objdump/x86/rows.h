// A row describes an instruction without VEX or EVEX that Capstone lacks, misreads, or reads very
// differently from GNU's tools. The first row that fits is taken. The notation follows the opcode
// maps in Intel's manual.
//
// CONDITIONS are words, all of which must hold:
//     np 66 f2 f3   the selecting prefix (np: none)       W0 W1      the W bit
//     /0 ... /7     the reg field of ModRM
//     =c8           the whole ModRM byte                  reg mem    what ModRM names
//     64 32         in 64-bit mode, or outside it         B0         REX.B is clear
//     67            there is an address-size prefix       rip        the address is from %rip
// Other words state a property:
//     *             an indirect branch                    order      AT&T keeps Intel's order
//     told          the operands are implied, and only AT&T syntax tells them, in Intel's order
//
// In a MNEMONIC, NULL means that the encoding is invalid, and:
//     {a|b}   AT&T or Intel         [a|b]    by the W bit
//     <a|b|c> by operand size       (a|b|c)  by address size
//     ^       the suffix of a stack operation, shown when its size is unusual
//     ?       the comparison that the last byte names, for floats;
//             & the halves that a carry-less multiplication takes
// A backslash quotes. One that has {} or ^ is printed as it is. The others go through
// spell_mnemonic.
//
// An OPERAND is a place and a size, or a register's name after %. The places:
//     E M R   ModRM's r/m: general register or memory; memory only; register only
//     G       a general register in ModRM's reg
//     W U V   a vector register or memory in r/m; register only; in reg
//     Q P     an MMX register or memory in r/m; in reg
//     S C D F a segment, control or debug register in reg; an x87 register in r/m
//     N L     a bound register in reg; a bound register or memory in r/m
//     a       the accumulator         r   the register in the opcode's low bits
//     I i     an immediate; a byte that is sign-extended
//     J O p   a branch target; an absolute offset; a far address
//     X Y x   the source, destination and table of a string instruction        d  the port in dx
// The sizes:
//     b w d q t o   1, 2, 4, 8, 10, 16 bytes                   (none)  no size
//     v z k   the operand size; the same, but at most 4; the size of a stack slot
//     y       4 or 8 by W                           a  the address size
//     m       4 or 8 by the processor's mode        p  a far pointer
//     V       a word in memory, but a register of the operand size
#pragma once

#include "binutils/objdump/x86/meaning.h"

typedef struct Row {
    unsigned opcode;
    const char *conditions, *mnemonic, *operands;
} Row;

extern const Row legacy_rows[];
extern const size_t legacy_row_count;
