// The instruction table, in nearly the notation of the opcode map in Intel's manual (volume 2,
// appendix A). A row is a name, its operands with the destination first, and their encoding:
//
//     {"add", "Ev,Gv", "01 /r lock"}
//
// An operand is a capital that says what it is and where it is encoded, then a size.
//
//                       general   vector   MMX    other
//     ModRM.reg            G         V       P     S segment, C control, D debug
//     ModRM.rm, either     E         W       Q
//       only a register    R         U       N     T x87
//       only memory        M                       K indexed by a vector register
//     VEX.vvvv             B         H
//     elsewhere            Z in the opcode         L in the top of an immediate byte
//                          F in both reg and rm
//     implied              A the accumulator, X memory at rsi, Y memory at rdi;
//                          and a register's name, such as CL or ST, and 1 and 3 are themselves
//     I an immediate       J a jump's target       O memory at a 64-bit address
//
//     b w d p q t dq qq    1, 2, 4, 6, 8, 10, 16 and 32 bytes; none means any size
//     v y z                the operand size: 2, 4 or 8; 4 or 8; 2 or 4. Iz is at most 4 bytes.
//     r                    a register of 4 or 8 bytes, which makes no difference
//     s                    a byte that is sign-extended to the operand size
//     x h f e              the vector size, 16 or 32; and a half, a fourth and an eighth of it
//
// A vector register of 16 bytes or fewer is an xmm register.
//
// The encoding is the bytes in hexadecimal, with /r if ModRM.reg holds an operand or /0 to /7 if it
// is fixed. A byte after that follows the operands. Then come any of these words:
//
//     w, l        set REX.W or VEX.W; set VEX.L
//     d64         the operand size is 8 bytes by default, or else 2
//     sized       it has an operand size, though no operand shows it
//     a32         it has the address-size prefix
//     vex         it is always encoded with VEX
//     avx         it has a VEX twin, named with a v; only that has operand H and 32-byte vectors
//     mmx         it has an MMX twin, without the 66 prefix
//     swap        a later row is used if that shortens the VEX prefix
//     lock, rep   it may have that prefix
//     branch      it takes * in AT&T syntax
//     att, intel  it exists only in that syntax
//     ordered     AT&T syntax does not reverse its operands
//     =s          its AT&T suffix is s, and so on; =xy is x or y by the vector size, and =- none.
//                 By default it is that of the operand size, or of the first general operand.
//
// The first row that matches is used, so shorter encodings and default sizes come first.
#pragma once

enum { LONGEST_MNEMONIC = 19 };

// Arrays, rather than pointers, spare the loader thousands of relocations at every start.
typedef struct Row {
    char name[LONGEST_MNEMONIC + 1], operands[20], encoding[32];
} Row;

// Each table ends with an empty row, and the list of tables with NULL.
extern const Row INTEGER_ROWS[], SYSTEM_ROWS[], X87_ROWS[], SSE_ROWS[], AVX_ROWS[];
extern const Row *const ROW_TABLES[];
