// How an IR_INTRINSIC describes an x86 instruction. Its `form` is four fields, with bars between:
//
//     (v)paddsb|r|cm|        the mnemonic, the result, the operands, and a further result
//     (v)pcmpistri|C|rmi|b
//
// "(v)" marks an SSE instruction that has a twin in AVX. Which is used is left to selection, since
// the code may yet be inlined into a function that has AVX. The further result is a condition code
// or "rcx". An IR_RESULT fetches that of an IR_INTRINSIC_EFFECT; any other gives it alone.
#pragma once

#define FORM_TWIN "(v)"

// The letter of an operand. In the instruction they come in this order, after the result.
typedef enum FormLetter {
    FORM_REGISTER = 'r',
    FORM_REGISTER_OR_MEMORY = 'm',
    FORM_TIED = '+',        // the result's register holds it at first
    FORM_TIED_IN_SSE = '=', // but AVX has an operand for it
    FORM_COMMUTING = 'c',   // the same, and it may change places with the next
    FORM_FUSED = 'f', // tied: a factor of a fused multiply-add whose next operand is the addend
    FORM_MASK = 'k',
    FORM_MERGING_MASK = '&',
    FORM_ZEROING_MASK = 'z',
    FORM_SPENT = 'g', // a vector that a gather clears
    FORM_SPENT_MASK = 'G',
    FORM_ADDRESS = '[',
    FORM_BASE = 'b', // of a gather or scatter; the vector of indexes and the scale follow
    FORM_SCALE = '*',
    FORM_IMMEDIATE = 'i',
    FORM_COUNT = '^', // of a shift: an immediate if it is constant, and otherwise a vector
    FORM_ROUNDING = 'R',
    FORM_EXCEPTION_CONTROL = 'S',
    FORM_XMM0 = '0', // in SSE; any register in AVX

    // Registers that the instruction does not name.
    FORM_RAX = 'A',
    FORM_RBX = 'B',
    FORM_RCX = 'C',
    FORM_RDX = 'D',
    FORM_RDI = 'I',

    // Only for results.
    FORM_NO_RESULT = '-',
    FORM_PAIR_RESULT = 'P', // the halves of a number, in %edx and %eax
    FORM_ALL_VECTORS = 'Z', // none, but every vector register changes
} FormLetter;

enum { MOST_FORM_OPERANDS = 8 };
