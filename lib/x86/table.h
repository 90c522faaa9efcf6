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
//     I an immediate       J a jump's target       O memory at a plain address
//
//     b w d p q t dq qq    1, 2, 4, 6, 8, 10, 16 and 32 bytes; none means any size
//     v y z                the operand size: 2, 4 or 8; 4 or 8; 2 or 4. Iz is at most 4 bytes.
//     r                    a register of 4 or 8 bytes, which makes no difference
//     a                    8 bytes in 64-bit mode, and otherwise 4
//     s                    a byte that is sign-extended to the operand size
//     x h f e              the vector size, 16 to 64; and a half, a fourth and an eighth of it
//
// A vector register of 16 bytes or fewer is an xmm register. In is a number of four bits, which
// shares its byte with L. A small letter before G, E, R or B puts another kind of register in that
// place: k a mask, t a tile, and b a pair of bounds.
//
// The encoding is the bytes in hexadecimal, with /r if ModRM.reg holds an operand or /0 to /7 if it
// is fixed. A byte after that follows the operands. The maps of opcodes that no bytes lead to are
// written map5, map6 and, for AMD's XOP, map8 to map10. Then come any of these words:
//
//     w, l        set REX.W or VEX.W; set VEX.L
//     d64         the operand size is by default that of the stack, which is 8 bytes in 64-bit mode
//     sized       it has an operand size, though no operand shows it
//     a16, a32    its address has this size, for which it may need a prefix
//     o16, o32    likewise its operands. A 66 before an opcode of one byte is o16 too. In 16-bit
//                 code the size y needs no prefix, unless the row says o32.
//     mmx         it has an MMX twin, without the 66 prefix
//     swap        a later row is used if that shortens the VEX prefix
//     lock, rep   it may have that prefix
//     branch      it takes * in AT&T syntax
//     att, intel  it exists only in that syntax
//     ordered     AT&T syntax does not reverse its operands
//     =s          its AT&T suffix is s, and so on; =xy is x, y or z by the vector size; =- none.
//                 By default it is that of the operand size, or of the first general operand.
//
// One row may stand for three generations of an instruction. This is addps and both kinds of
// vaddps:
//
//     {"addps", "Vx,Hx,Wx", "0f 58 /r avx bcst4 er"}
//
//     vex         it is encoded with VEX, or with XOP in that one's maps
//     avx         it has a VEX twin, named with a v; only that has operand H and longer vectors
//     evex        it is encoded with EVEX: as well if the row says vex or avx, and otherwise only
//     evex.w0, evex.w1      the same, and EVEX.W must have this value
//     bcst2, bcst4, bcst8   the same, and memory may be one element of this size; 8 sets EVEX.W
//     er, sae     with registers, and at the full length, EVEX may choose the rounding, or suppress
//                 exceptions; er.w1 is er for an operand of 8 bytes only
//     nomask      EVEX cannot mask its result
//     each1 ... each8       EVEX's short displacement counts in these bytes, not in whole operands
//     256+, 512   it has no vectors of fewer bits than this
//     w0          W must be clear. With neither this nor w, the processor ignores it.
//     lig         the processor ignores the vector length
//     marked      EVEX had this name first, so the VEX form is written with {vex}
//     distinct    the destination cannot also be a source
//     sib         its address always has a SIB byte
//     addressed   its address must be of the usual size, or with a32 of 32 bits
//     only64      it exists only in 64-bit mode, as does all that has a general operand of 8 bytes
//     not64       it exists only in the other modes
//
// The first row that matches is used, so shorter encodings and default sizes come first. But VEX is
// always preferred to EVEX, and a disassembler prefers a row that names the last byte.
#pragma once

enum { LONGEST_MNEMONIC = 19 };

// Arrays, rather than pointers, spare the loader thousands of relocations at every start.
typedef struct Row {
    char name[LONGEST_MNEMONIC + 1], operands[20], encoding[48];
} Row;

// Each table ends with an empty row. These hold all that VEX, XOP and EVEX encode, and serve both
// the assembler and the disassembler.
extern const Row SSE_ROWS[], BIT_ROWS[], AVX_ROWS[], AVX512_ROWS[], HALF_ROWS[], XOP_ROWS[];
