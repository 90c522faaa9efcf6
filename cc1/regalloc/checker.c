// The checker trusts nothing that an allocator worked out. It reads the finished code backwards,
// carrying a set of claims "this value must be in that place here". A use adds a claim. A copy
// turns a claim about its destination into one about its source. A definition settles the claim
// for its own value and place, and contradicts any other claim about either. Claims flow from
// block to block until nothing changes, and none may be left at the function's entry.
#include "cc1/regalloc/regalloc.h"
#include "lib/diag/diag.h"

#include <stdlib.h>

// A place is a real register or, from FIRST_VIRTUAL up, a slot.
typedef struct Claim {
    Register value;
    uint32_t place;
} Claim;
typedef VECTOR(Claim) Claims;

typedef struct Checker {
    const MachineFunction *function;
    Claims *at_entry; // by block
    Claims claims;
} Checker;

static _Noreturn void fail(const Checker *checker, Claim claim, const char *problem) {
    bool is_slot = claim.place >= FIRST_VIRTUAL;
    report_error("internal error in the register allocation of '%s': v%u in %s %s",
                 checker->function->ir->symbol->name, claim.value,
                 is_slot ? "its slot" : whole_register_name(claim.place), problem);
    abort();
}

static uint32_t place_of(const Operand *operand, int part) {
    return operand->kind == OPERAND_SPILLED ? FIRST_VIRTUAL + operand->slot : operand->real[part];
}

static int compare_claims(const void *a, const void *b) {
    const Claim *first = a, *second = b;
    if (first->value != second->value)
        return first->value < second->value ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

static void remove_duplicates(Claims *claims) {
    VECTOR_SORT(*claims, compare_claims);
    size_t kept = 0;
    for (size_t i = 0; i < claims->count; i++)
        if (!kept || compare_claims(&claims->items[kept - 1], &claims->items[i]) != 0)
            claims->items[kept++] = claims->items[i];
    claims->count = kept;
}

static void add_claim(Checker *checker, Claim claim) {
    for (size_t i = 0; i < checker->claims.count; i++)
        if (compare_claims(&checker->claims.items[i], &claim) == 0)
            return;
    VECTOR_PUSH(checker->claims, claim);
}

static void pass_copy(Checker *checker, const Operand *to, const Operand *from) {
    for (size_t i = 0; i < checker->claims.count; i++) {
        Claim *claim = &checker->claims.items[i];
        if (claim->value == to->name[0])
            claim->value = from->name[0];
        if (claim->place == place_of(to, 0))
            claim->place = place_of(from, 0);
    }
}

static Register representative(const Checker *checker, Register name) {
    Register other = checker->function->registers.items[name].merged_with;
    return other ? other : name;
}

// A constant that is made afresh wherever it is needed has many definitions, all as good.
static void pass_definition(Checker *checker, Claim made) {
    Register group = representative(checker, made.value);
    bool is_remade = checker->function->registers.items[group].is_rematerialized;
    for (size_t i = 0; i < checker->claims.count;) {
        Claim claim = checker->claims.items[i];
        bool same_value =
            is_remade ? representative(checker, claim.value) == group : claim.value == made.value;
        if (claim.place == made.place && !same_value)
            fail(checker, claim, "is overwritten");
        if (claim.place != made.place && same_value && !is_remade)
            fail(checker, claim, "is stale");
        if (claim.place == made.place)
            checker->claims.items[i] = VECTOR_POP(checker->claims);
        else
            i++;
    }
}

static void check_operand(const Checker *checker, const MachineInstruction *instruction,
                          const Operand *operand, int part) {
    Claim claim = {operand->name[part], place_of(operand, part)};
    if (!is_virtual(claim.value) || operand->kind == OPERAND_SPILLED)
        return;
    RegisterSet bit = REGISTER_BIT(claim.place);
    if (!(checker->function->registers.items[claim.value].allowed & bit) ||
        machine_fixed_registers(instruction).barred & bit)
        fail(checker, claim, "is not allowed there");
}

// An early write takes effect before the reads, so it must not land on anything that is read.
static void check_early_write(const Checker *checker, const Operand *written) {
    for (size_t i = 0; i < checker->claims.count; i++) {
        Claim claim = checker->claims.items[i];
        if (claim.place == written->real[0] && claim.value != written->name[0])
            fail(checker, claim, "is overwritten early");
    }
}

static void pass_instruction(Checker *checker, const MachineInstruction *instruction) {
    const Operand *operands = instruction->operands, *end = operands + instruction->operand_count;
    if (instruction->opcode == MACHINE_COPY) {
        pass_copy(checker, &operands[0], &operands[1]);
        return;
    }
    for (const Operand *operand = operands; operand < end; operand++)
        if (operand->role & WRITE)
            pass_definition(checker, (Claim){operand->name[0], place_of(operand, 0)});
    for (RegisterSet rest = instruction->writes; rest; rest &= rest - 1)
        pass_definition(checker, (Claim){first_register(rest), first_register(rest)});
    for (RegisterSet rest = instruction->reads; rest; rest &= rest - 1)
        add_claim(checker, (Claim){first_register(rest), first_register(rest)});
    for (const Operand *operand = operands; operand < end; operand++) {
        for (int part = BASE; part <= INDEX; part++) {
            check_operand(checker, instruction, operand, part);
            if (operand->name[part] && operand->role & READ)
                add_claim(checker, (Claim){operand->name[part], place_of(operand, part)});
        }
    }
    for (const Operand *operand = operands; operand < end; operand++)
        if (operand->role & EARLY)
            check_early_write(checker, operand);
}

static void inherit_claims(MachineBlock **target, void *context) {
    Checker *checker = context;
    const Claims *theirs = &checker->at_entry[(*target)->index];
    for (size_t i = 0; i < theirs->count; i++)
        VECTOR_PUSH(checker->claims, theirs->items[i]);
}

// Returns whether the claims at the block's entry grew. A real register that is claimed to hold
// its own value there is a parameter or the stack pointer.
static bool check_block(Checker *checker, MachineBlock *block) {
    checker->claims.count = 0;
    machine_visit_targets(block, inherit_claims, checker);
    remove_duplicates(&checker->claims);
    for (const MachineInstruction *at = block->last; at; at = at->previous)
        pass_instruction(checker, at);
    Claims *entry = &checker->at_entry[block->index];
    size_t before = entry->count;
    for (size_t i = 0; i < checker->claims.count; i++) {
        Claim claim = checker->claims.items[i];
        if (claim.value == claim.place && !is_virtual(claim.value))
            continue;
        if (block == checker->function->first_block)
            fail(checker, claim, "is never set");
        VECTOR_PUSH(*entry, claim);
    }
    remove_duplicates(entry);
    return entry->count > before;
}

void check_allocation(const MachineFunction *function) {
    Checker checker = {function, allocate_zeroed(function->block_count, sizeof(Claims)), {0}};
    VECTOR(MachineBlock *) blocks = {0};
    for (MachineBlock *block = function->first_block; block; block = block->next)
        VECTOR_PUSH(blocks, block);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = blocks.count; i--;)
            changed |= check_block(&checker, blocks.items[i]);
    }
    for (uint32_t i = 0; i < function->block_count; i++)
        VECTOR_FREE(checker.at_entry[i]);
    free(checker.at_entry);
    VECTOR_FREE(checker.claims);
    VECTOR_FREE(blocks);
}
