// What is written in braces. Before a mnemonic, it chooses among encodings that mean the same.
// Among the operands, it asks for what only AVX-512's prefix, EVEX, can say:
//
//     vaddps (%rax){1to16}, %zmm1, %zmm0{%k1}{z}     one float, copied 16 times; write only the
//                                                    elements that k1 picks, and zero the others
//     vaddps {rz-sae}, %zmm2, %zmm1, %zmm0           round toward zero, and raise no exception
//
// Forms are matched by their operands alone. Of those that match, the first that has no objection
// to the braces is taken, and if all object, the one that came nearest says why.
#include "as/x86/instruction.h"

// preference: "{" ("vex" | "vex2" | "vex3" | "evex" | "disp8" | "disp16" | "disp32" | "load"
//                 | "store" | "nooptimize") "}"
void parse_preference(Assembler *as, Instruction *instruction) {
    Decorations *wanted = &instruction->decorations;
    instruction->is_decorated = true;
    if (accept_word(as, "vex") || accept_word(as, "vex2"))
        wanted->scheme = WANTS_VEX;
    else if (accept_word(as, "vex3"))
        wanted->scheme = WANTS_LONG_VEX;
    else if (accept_word(as, "evex"))
        wanted->scheme = WANTS_EVEX;
    else if (accept_word(as, "disp8"))
        instruction->least_displacement = 1;
    else if (x86_mode(as) != MODE_64 && accept_word(as, "disp16"))
        instruction->least_displacement = 2;
    else if (accept_word(as, "disp32"))
        instruction->least_displacement = 4;
    else if (accept_word(as, "load"))
        wanted->destination = ROLE_REG;
    else if (accept_word(as, "store"))
        wanted->destination = ROLE_RM;
    else if (!accept_word(as, "nooptimize"))
        expected(as, "vex, vex3, evex, disp8, disp32, load or store");
    expect(as, '}');
}

// rounding: [("rn" | "rd" | "ru" | "rz") "-"] "sae"
static bool accept_rounding(Assembler *as, Instruction *instruction, const char *at) {
    static const char MODES[][4] = {"rn", "rd", "ru", "rz"};
    Decorations *wanted = &instruction->decorations;
    unsigned mode = 0;
    while (mode < COUNT_OF(MODES) && !accept_word(as, MODES[mode]))
        mode++;
    bool chooses = mode < COUNT_OF(MODES);
    if (chooses && !(accept(as, '-') && accept_word(as, "sae")))
        reject(as, at, "this rounding is written {%s-sae}", MODES[mode]);
    if (!chooses && !accept_word(as, "sae"))
        return false;
    if (wanted->rounding)
        reject(as, at, "this instruction has its rounding already");
    wanted->rounding = chooses ? VECTOR_ROUNDS : VECTOR_QUIET;
    wanted->rounding_mode = chooses ? mode : 0;
    wanted->rounding_position = instruction->operand_count;
    return true;
}

// broadcast: "1to2" | "1to4" | "1to8" | "1to16" | "1to32"
static bool accept_broadcast(Assembler *as, Instruction *instruction, const char *at) {
    static const char COUNTS[][8] = {"1to2", "1to4", "1to8", "1to16", "1to32"};
    Operand *operand = &instruction->operands[instruction->operand_count - 1];
    for (unsigned i = 0; i < COUNT_OF(COUNTS); i++) {
        if (!accept_word(as, COUNTS[i]))
            continue;
        if (operand->kind != OPERAND_MEMORY)
            reject(as, at, "only an operand in memory can be broadcast");
        if (instruction->decorations.copies)
            reject(as, at, "this instruction has its broadcast already");
        operand->is_broadcast = true;
        instruction->decorations.copies = 2 << i;
        return true;
    }
    return false;
}

// masking: "z" | mask-register
static void parse_masking(Assembler *as, Instruction *instruction, const char *at) {
    Decorations *wanted = &instruction->decorations;
    if (accept_word(as, "z")) {
        wanted->zeroes = true;
    } else {
        const Register *mask = parse_register(as);
        if (!mask || mask->kind != REGISTER_MASK)
            reject(as, at,
                   "expected a mask such as {%sk1}, {z}, a broadcast such as {1to8}, or a rounding "
                   "such as {rn-sae}",
                   x86_state(as)->registers_are_bare ? "" : "%");
        if (!mask->number)
            reject(as, at, "k0 cannot be a mask, because its number means that there is none");
        if (wanted->mask)
            reject(as, at, "this instruction has its mask already");
        wanted->mask = mask->number;
    }
    wanted->masked_operands |= 1 << (instruction->operand_count - 1);
}

// decorations: {"{" (rounding | broadcast | masking) "}"}
void parse_decorations(Assembler *as, Instruction *instruction, bool follows_operand) {
    instruction->is_decorated = true;
    while (accept(as, '{')) {
        const char *at = as->at - 1;
        if (!accept_rounding(as, instruction, at)) {
            if (!follows_operand)
                reject(as, at, "only a rounding, such as {rn-sae} or {sae}, can stand alone");
            if (!accept_broadcast(as, instruction, at))
                parse_masking(as, instruction, at);
        }
        expect(as, '}');
    }
}

// In the order in which they are raised, so that a later one is nearer to a match.
typedef enum Objection {
    NOT_VEX,
    NOT_EVEX,
    TAKES_NO_MASK,
    TAKES_NO_BROADCAST,
    OTHER_ELEMENT,
    OTHER_COPIES,
    TAKES_NO_ROUNDING,
    OTHER_ROUNDING,
    TOO_SHORT_TO_ROUND,
    NO_OBJECTION
} Objection;

// The index of the operand in memory, or -1.
static int memory_index(const Instruction *instruction) {
    int i = instruction->operand_count - 1;
    while (i >= 0 && instruction->operands[i].kind != OPERAND_MEMORY)
        i--;
    return i;
}

static unsigned destination_index(const Assembler *as, const Instruction *instruction) {
    return x86_state(as)->syntax == SYNTAX_ATT ? instruction->operand_count - 1 : 0;
}

static Objection objection_of(const Instruction *instruction, const Form *form) {
    const Decorations *wanted = &instruction->decorations;
    int memory = memory_index(instruction);
    bool broadcasts = memory >= 0 && instruction->operands[memory].is_broadcast;
    unsigned traits = form->vector.flags, element = form->vector.broadcast;
    if ((wanted->scheme == WANTS_VEX || wanted->scheme == WANTS_LONG_VEX) &&
        !(form->flags & FORM_VEX))
        return NOT_VEX;
    if (!(form->flags & FORM_EVEX))
        return wanted->scheme == WANTS_EVEX || wanted->mask || wanted->rounding || broadcasts
                   ? NOT_EVEX
                   : NO_OBJECTION;
    if (wanted->mask && traits & VECTOR_NO_MASK)
        return TAKES_NO_MASK;
    if (broadcasts && !element)
        return TAKES_NO_BROADCAST;
    if (broadcasts && instruction->operands[memory].size &&
        instruction->operands[memory].size != element)
        return OTHER_ELEMENT;
    if (wanted->copies && wanted->copies * element != form->sizes[memory])
        return OTHER_COPIES;
    if (wanted->rounding && !(traits & wanted->rounding))
        return traits & (VECTOR_ROUNDS | VECTOR_QUIET) ? OTHER_ROUNDING : TAKES_NO_ROUNDING;
    if (wanted->rounding && form->vector_length < 2 && !(traits & VECTOR_IGNORES_LENGTH))
        return TOO_SHORT_TO_ROUND;
    return NO_OBJECTION;
}

static COLD _Noreturn void reject_decorations(Assembler *as, const Instruction *instruction,
                                              const Form *form) {
    const char *name = instruction->mnemonic->name, *at = instruction->at;
    int memory = MAX(memory_index(instruction), 0);
    const Operand *operand = &instruction->operands[memory];
    unsigned element = form->vector.broadcast;
    switch (objection_of(instruction, form)) {
    case NOT_VEX: reject(as, at, "VEX cannot encode this '%s'", name);
    case NOT_EVEX:
        if (instruction->decorations.scheme == WANTS_EVEX)
            reject(as, at, "EVEX cannot encode this '%s'", name);
        reject(as, at,
               "only AVX-512 has masks, broadcasts and rounding, and this '%s' is not encoded so",
               name);
    case TAKES_NO_MASK: reject(as, at, "'%s' cannot have a mask", name);
    case TAKES_NO_BROADCAST: reject(as, operand->at, "this '%s' cannot broadcast", name);
    case OTHER_ELEMENT:
        reject(as, operand->at, "'%s' broadcasts an element of %u bits, not %u", name, 8 * element,
               8 * operand->size);
    case OTHER_COPIES:
        reject(as, operand->at, "this '%s' reads %u elements of %u bits, so write {1to%u}", name,
               form->sizes[memory] / element, 8 * element, form->sizes[memory] / element);
    case TAKES_NO_ROUNDING: reject(as, at, "this '%s' takes neither a rounding nor {sae}", name);
    case OTHER_ROUNDING:
        reject(as, at, "'%s' takes %s", name,
               form->vector.flags & VECTOR_QUIET ? "{sae}, but no choice of rounding"
                                                 : "a rounding such as {rn-sae}, not {sae} alone");
    default: reject(as, at, "'%s' takes a rounding or {sae} only on vectors of 512 bits", name);
    }
}

// These mistakes do not depend on the form.
static void check_placement(Assembler *as, const Instruction *instruction) {
    const Decorations *wanted = &instruction->decorations;
    bool is_att = x86_state(as)->syntax == SYNTAX_ATT;
    if (wanted->masked_operands) {
        const Operand *destination = &instruction->operands[destination_index(as, instruction)];
        if (wanted->masked_operands != 1 << destination_index(as, instruction))
            reject(as, instruction->operands[__builtin_ctz(wanted->masked_operands)].at,
                   "a mask goes on the destination, which comes %s in this syntax",
                   is_att ? "last" : "first");
        if (!wanted->mask)
            reject(as, destination->at, "{z} needs a mask, to say which elements are not zeroed");
        if (wanted->zeroes &&
            (destination->kind != OPERAND_REGISTER || !is_vector_register(destination->base)))
            reject(as, destination->at, "{z} can zero elements only in a vector register");
    }
    for (unsigned i = 0; wanted->rounding && i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->kind == OPERAND_MEMORY)
            reject(as, operand->at, "with a rounding or {sae}, no operand can be in memory");
        if (operand->kind == OPERAND_REGISTER && is_vector_register(operand->base) &&
            (i < wanted->rounding_position) == is_att)
            reject(as, operand->at, "a rounding or {sae} goes %s the vector registers",
                   is_att ? "before" : "after");
    }
}

// The first from `form` on that has no objection, or NULL.
static const Form *find_willing_form(const Instruction *instruction, const Form *form,
                                     const Classes *classes) {
    form = find_form(instruction, form, classes);
    while (form && objection_of(instruction, form) != NO_OBJECTION)
        form = find_form(instruction, form + 1, classes);
    return form;
}

const Form *honour_decorations(Assembler *as, const Instruction *instruction, const Form *first,
                               const Classes *classes) {
    check_placement(as, instruction);
    const Form *form = find_willing_form(instruction, first, classes), *nearest = first;
    if (!form) {
        for (; first; first = find_form(instruction, first + 1, classes))
            if (objection_of(instruction, first) > objection_of(instruction, nearest))
                nearest = first;
        reject_decorations(as, instruction, nearest);
    }
    Role role = instruction->decorations.destination;
    if (!role || !instruction->operand_count || memory_index(instruction) >= 0)
        return form;
    const Form *other = form;
    while (other && other->roles[destination_index(as, instruction)] != role)
        other = find_willing_form(instruction, other + 1, classes);
    return other && !((other->flags ^ form->flags) & FORM_EVEX) ? other : form;
}

// Vectors of several lengths may narrow to the same register.
static void check_length_is_known(Assembler *as, const Instruction *instruction, const Form *form,
                                  const Classes *classes) {
    int memory = memory_index(instruction);
    const char *name = instruction->mnemonic->name;
    const Form *other = memory < 0 ? NULL : form;
    while (other && other->sizes[memory] == form->sizes[memory])
        other = find_willing_form(instruction, other + 1, classes);
    if (!other)
        return;
    const Operand *operand = &instruction->operands[memory];
    if (operand->is_broadcast)
        reject(as, operand->at, "nothing gives the number of copies; add one, such as {1to4}");
    if (x86_state(as)->syntax == SYNTAX_INTEL)
        reject(as, operand->at,
               "nothing gives the size of this operand; put one before it, such as XMMWORD PTR");
    reject(as, operand->at, "nothing gives the size of this operand; write '%sx' or '%sy'", name,
           name);
}

// The vector or tile register that an operand is, or is indexed by; or -1.
static int vector_number(const Operand *operand) {
    const Register *reg = operand->kind == OPERAND_MEMORY ? operand->index : operand->base;
    return reg && (is_vector_register(reg) || reg->kind == REGISTER_TILE) ? reg->number : -1;
}

// Of vectors that are not gathered, only the destination must differ from the rest.
static void check_distinct(Assembler *as, const Instruction *instruction, const Form *form) {
    const char *name = instruction->mnemonic->name;
    unsigned destination = destination_index(as, instruction);
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        for (unsigned j = 0; j < i; j++) {
            if (vector_number(operand) < 0 ||
                vector_number(operand) != vector_number(&instruction->operands[j]))
                continue;
            if (form->flags & FORM_GATHERS)
                warning_at(as, operand->at, "'%s' faults unless its vector registers all differ",
                           name);
            else if (operand->base->kind == REGISTER_TILE)
                reject(as, operand->at, "the three tiles of '%s' must differ", name);
            else if (i == destination || j == destination)
                reject(as, operand->at, "the destination of '%s' cannot also be a source", name);
            if (form->flags & FORM_GATHERS)
                return;
        }
    }
}

static void check_special_address(Assembler *as, const Instruction *instruction, const Form *form) {
    const char *name = instruction->mnemonic->name;
    const Operand *memory = &instruction->operands[memory_index(instruction)];
    const Register *reg = memory->base ? memory->base : memory->index;
    unsigned size = form->flags & FORM_OTHER_ADDRESS_SIZE ? prefixed_address_size(x86_mode(as))
                                                          : usual_address_size(x86_mode(as));
    if (form->flags & FORM_SIB && reg && reg->kind == REGISTER_POINTER)
        reject(as, memory->at, "'%s' cannot use an address relative to %s", name, reg->name);
    if (form->flags & FORM_ADDRESSED && reg && reg->size != size)
        reject(as, memory->at, "this '%s' needs an address of %u bits", name, 8 * size);
}

void check_restrictions(Assembler *as, const Instruction *instruction, const Form *form,
                        const Classes *classes) {
    const char *name = instruction->mnemonic->name;
    const Operand *destination = &instruction->operands[destination_index(as, instruction)];
    if (form->flags & FORM_VECTOR_SUFFIX)
        check_length_is_known(as, instruction, form, classes);
    if (form->flags & FORM_GATHERS && form->flags & FORM_EVEX &&
        (!instruction->decorations.mask || instruction->decorations.zeroes))
        reject(as, destination->at,
               "'%s' needs a mask, without {z}, to note which elements are still to be done", name);
    if (form->flags & (FORM_DISTINCT | FORM_GATHERS) && destination->kind == OPERAND_REGISTER)
        check_distinct(as, instruction, form);
    if (form->flags & (FORM_SIB | FORM_ADDRESSED) && memory_index(instruction) >= 0)
        check_special_address(as, instruction, form);
}
