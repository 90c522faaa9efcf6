// Registers and operands, as both syntaxes describe them.
#pragma once

#include "as/syntax/expression.h"

// An operand belongs to some of these classes, and each operand of a form accepts some. They match
// if they have one in common. So %al is both a register and the accumulator, and memory of no
// stated size is in the class of every size.
typedef uint64_t Classes;

#define CLASS(bit) ((Classes)1 << (bit))

// Each of these families has one class for 1, 2, 4 and 8 bytes, in that order.
#define CLASS_REGISTER(size) CLASS(__builtin_ctz(size))
#define CLASS_ACCUMULATOR(size) CLASS(4 + __builtin_ctz(size))
#define CLASS_IMMEDIATE(size) CLASS(8 + __builtin_ctz(size))
#define CLASS_SIGNED_BYTE(size) CLASS(12 + __builtin_ctz(size)) // a byte extends to this value
#define CLASS_SIGNED_32 CLASS(16)
#define CLASS_ONE CLASS(17)
#define CLASS_THREE CLASS(18)
#define CLASS_CL CLASS(19)
#define CLASS_DX CLASS(20)
#define CLASS_MASK CLASS(21)
#define CLASS_XMM0 CLASS(22)
#define CLASS_TILE CLASS(23)
#define CLASS_MMX CLASS(24)
#define CLASS_X87 CLASS(25)
#define CLASS_X87_TOP CLASS(26)
#define CLASS_SEGMENT CLASS(27)
#define CLASS_FS CLASS(28)
#define CLASS_GS CLASS(29)
#define CLASS_CONTROL CLASS(30)
#define CLASS_DEBUG CLASS(31)
#define CLASS_TARGET CLASS(32) // of a direct jump or call
#define CLASS_BOUNDS CLASS(33)
#define CLASS_ABSOLUTE(size) CLASS(34 + __builtin_ctz(size)) // memory with no registers
#define CLASS_MEMORY(size) CLASS(38 + ((size) < 16 ? (int)(size) / 2 : 2 + __builtin_ctz(size)))
#define CLASS_XMM CLASS(47)
#define CLASS_YMM CLASS(48)
#define CLASS_ZMM CLASS(49)
#define CLASS_HIGH_XMM CLASS(50) // from 16 up, which only EVEX can name
#define CLASS_HIGH_YMM CLASS(51)
#define CLASS_INDEXED_BY(vectors) (((vectors)&ANY_VECTOR) << 5) // memory with a vector of indexes
#define CLASS_ECX CLASS(57) // these three may also be written in 64 bits
#define CLASS_EDX CLASS(58)
#define CLASS_EBX CLASS(59)
#define CLASS_ES CLASS(60)
#define CLASS_CS CLASS(61)
#define CLASS_SS CLASS(62)
#define CLASS_DS CLASS(63)

#define ANY_REGISTER (CLASS(4) - CLASS(0))
#define ANY_IMMEDIATE (CLASS(19) - CLASS(8))
#define ANY_ABSOLUTE (CLASS(38) - CLASS(34))
#define ANY_MEMORY (CLASS(47) - CLASS(38))
#define ANY_VECTOR (CLASS(52) - CLASS(47))

typedef enum RegisterKind {
    REGISTER_GENERAL,
    REGISTER_HIGH_BYTE, // ah, ch, dh and bh
    REGISTER_POINTER,   // rip and eip
    REGISTER_SEGMENT,
    REGISTER_CONTROL,
    REGISTER_DEBUG,
    REGISTER_X87,
    REGISTER_MMX,
    REGISTER_VECTOR,
    REGISTER_MASK,
    REGISTER_TILE,
    REGISTER_BOUNDS,
} RegisterKind;

// The numbers that the encoding gives to some registers.
enum { NUMBER_AX, NUMBER_CX, NUMBER_DX, NUMBER_BX, NUMBER_SP, NUMBER_BP, NUMBER_SI, NUMBER_DI };
enum { SEGMENT_ES, SEGMENT_CS, SEGMENT_SS, SEGMENT_DS, SEGMENT_FS, SEGMENT_GS };

typedef struct Register {
    char name[8];
    Classes classes;
    uint8_t kind, number, size;
    bool is_only_64; // other modes do not have it
} Register;

typedef enum OperandKind { OPERAND_REGISTER, OPERAND_IMMEDIATE, OPERAND_MEMORY } OperandKind;

typedef struct Operand {
    const char *at;
    Value value;          // an immediate or a displacement
    const Register *base; // or the register itself
    const Register *index, *segment;
    int64_t scale;
    uint8_t kind;
    uint8_t size;       // as in DWORD PTR; 0 if not stated
    bool is_far;        // written with FAR PTR
    bool is_indirect;   // written with *
    bool is_broadcast;  // one element, which is copied to fill a vector
    bool may_be_target; // a bare expression, which for a jump is where it goes
} Operand;

void registers_start(void);

// In either case, without %. NULL if there is none. The x87 registers follow "st" in memory.
const Register *register_named(Text name);

// The register that comes next, or NULL if something else does.
const Register *parse_register(Assembler *as);

// The same, as the number that frame information uses, or -1.
int parse_register_column(Assembler *as);

// Each syntax has its own parser, and both produce the same Operand.
void att_parse_operand(Assembler *as, Operand *operand);
void intel_parse_operand(Assembler *as, Operand *operand);

extern const Dialect INTEL_DIALECT;

static inline bool is_vector_register(const Register *reg) {
    return reg->kind == REGISTER_VECTOR;
}

static inline bool is_stack_pointer(const Register *reg) {
    return reg->kind == REGISTER_GENERAL && reg->number == NUMBER_SP;
}
