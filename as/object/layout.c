// Sizing the tails of fragments, which is known as relaxation.
//
// Every jump starts short and can only grow. A sweep over a section moves each fragment to the end
// of the one before, and lengthens the jumps that no longer reach. Real code settles in a few
// dozen sweeps at most. Where padding absorbs growth there can be several right answers, and
// sweeping finds the one that GNU as finds.
//
// A chain of jumps, each pushed out of reach by the next, would take a sweep for every link. So a
// section that has not settled soon is finished with a work list, in linear time.
#include "as/object/layout.h"

#include "as/assembler.h"
#include "as/object/jump.h"

enum {
    // How long to sweep before turning to the work list. Without padding, both give one answer.
    SWEEPS_WITH_PADDING = 100,
    SWEEPS_WITHOUT_PADDING = 4,
    SWEEPS_WITH_SHRINKING = 16,
    MOST_SWEEPS = 250, // of one section
    MOST_ROUNDS = 50,  // of all the sections that depend on each other
    // A short jump cannot span more jumps than this, since each takes two bytes.
    MOST_JUMPS_SPANNED = 128 / SHORT_JUMP_SIZE,
};

// Whether the linker might bind this name to some other definition.
static bool can_be_replaced(const Symbol *symbol, bool is_through_plt) {
    return symbol->binding == STB_WEAK || symbol->type == STT_GNU_IFUNC ||
           (symbol->binding != STB_LOCAL && symbol->visibility == STV_DEFAULT && is_through_plt);
}

// Whether the jump's target, which works out as `goal`, is for good a place in the same section.
static bool stays_in_section(const Fragment *jump, const Value *goal) {
    const Symbol *label = goal->plus;
    if (!label || goal->minus || goal->is_indirect || label->kind != SYMBOL_LABEL ||
        label->fragment->section != jump->section)
        return false;
    // A target such as `name + 1` is an unnamed symbol, and the name is what counts.
    const Symbol *named = jump->target;
    if (named->is_temporary && named->kind == SYMBOL_EQUATION && named->equation->left.plus &&
        !can_be_replaced(named, jump->is_through_plt))
        named = named->equation->left.plus;
    if (can_be_replaced(named, jump->is_through_plt))
        return false;
    return !jump->target->is_temporary || !can_be_replaced(label, jump->is_through_plt);
}

// A jump within its section is aimed at a plain label. Any other is long, and left to a fixup.
static void aim_jump(Assembler *as, Fragment *jump) {
    Value written = {.plus = jump->target, .modifier = jump->is_through_plt ? MODIFIER_PLT : 0};
    Value goal = written;
    if (!value_evaluate(as, &goal) && stays_in_section(jump, &goal)) {
        if (goal.plus != jump->target) {
            jump->target = symbol_at(as, (Position){goal.plus->fragment, 0});
            jump->target->value = goal.plus->value + goal.number;
        }
        jump->tail_size = jump->is_forced_long ? long_jump_size(jump->condition) : SHORT_JUMP_SIZE;
        return;
    }
    jump->target = NULL;
    jump->tail_size = long_jump_size(jump->condition);
    Fixup fixup = {.value = written,
                   .position = {jump, jump->size + jump->tail_size - sizeof(int32_t)},
                   .at = jump->at,
                   .size = sizeof(int32_t),
                   .kind = FIXUP_BRANCH,
                   .to_end = sizeof(int32_t)};
    fixup_add(as, &fixup);
}

static uint64_t padding_size(const Fragment *fragment) {
    const Filler *filler = fragment->filler;
    uint64_t size = -tail_address(fragment) & (filler->amount.number - 1);
    return filler->limit && size > filler->limit ? 0 : size;
}

// The size of a tail that an expression decides. While addresses are still moving, the expression
// may make no sense for a time, so a problem is only returned.
static const char *measure(Assembler *as, const Fragment *fragment, uint64_t *size) {
    Value amount = fragment->filler->amount;
    *size = 0;
    const char *problem = value_evaluate(as, &amount);
    if (problem)
        return problem;
    if (fragment->tail == TAIL_ORG && amount.plus && amount.plus->kind == SYMBOL_LABEL &&
        amount.plus->fragment->section == fragment->section) {
        amount.number += label_address(amount.plus);
        amount.plus = NULL;
    }
    if (fragment->tail == TAIL_SLEB128 && amount.is_huge)
        return "a calculation has only 64 bits, so write this number out in full";
    if (!value_is_constant(&amount))
        return "this must be a number, or a distance between two labels of one section";
    if (fragment->tail == TAIL_ULEB128 || fragment->tail == TAIL_SLEB128) {
        *size = fragment->tail == TAIL_SLEB128 ? sleb128_size(amount.number)
                                               : uleb128_size(amount.number);
        return NULL;
    }
    int64_t count = amount.number - (fragment->tail == TAIL_ORG ? tail_address(fragment) : 0);
    if (count < 0)
        return fragment->tail == TAIL_ORG ? "this would move backwards" : "this size is negative";
    if ((uint64_t)count > section_size_limit(fragment->section))
        return "this would make the section too large";
    *size = count * MAX(fragment->filler->pattern_size, 1);
    return NULL;
}

// From here on a run ends only at padding, which may absorb the growth of what comes before it.
static void place_first(Assembler *as, Section *section) {
    uint64_t address = 0;
    uint32_t run = 0;
    for (Fragment *fragment = section->first; fragment; fragment = fragment->next) {
        fragment->address = address;
        fragment->run = run;
        if (fragment->tail == TAIL_ALIGN)
            fragment->tail_size = padding_size(fragment);
        else if (fragment->tail == TAIL_ULEB128 || fragment->tail == TAIL_SLEB128)
            fragment->tail_size = 1;
        else if (fragment->tail > TAIL_ALIGN && value_is_constant(&fragment->filler->amount))
            measure(as, fragment, &fragment->tail_size);
        run += fragment->tail == TAIL_ALIGN || fragment->tail == TAIL_ORG;
        address = tail_address(fragment) + fragment->tail_size;
    }
}

static bool is_short_jump(const Fragment *fragment) {
    return fragment->tail == TAIL_JUMP && fragment->tail_size == SHORT_JUMP_SIZE;
}

static int64_t short_distance(const Fragment *jump) {
    return label_address(jump->target) - (tail_address(jump) + SHORT_JUMP_SIZE);
}

// The jump has just moved by `shift`, and a target further on has not been moved yet.
static bool reaches(const Fragment *jump, int64_t shift) {
    int64_t distance = short_distance(jump);
    if (!jump->jumps_forward || !shift)
        return fits_int8(distance);
    if (shift < 0 || jump->target->fragment->run == jump->run)
        return fits_int8(distance + shift);
    return distance <= INT8_MAX;
}

// Returns whether anything changed. If `only_grow` is set, numbers keep the room that they have,
// which ends the to and fro between a number's size and its own value.
static bool sweep(Assembler *as, Section *section, bool only_grow) {
    bool changed = false;
    uint64_t address = 0;
    for (Fragment *fragment = section->first; fragment; fragment = fragment->next) {
        int64_t shift = address - fragment->address;
        uint64_t size = fragment->tail_size;
        fragment->address = address;
        if (fragment->tail == TAIL_JUMP) {
            if (size == SHORT_JUMP_SIZE && !reaches(fragment, shift))
                size = long_jump_size(fragment->condition);
        } else if (fragment->tail == TAIL_ALIGN) {
            size = padding_size(fragment);
        } else if (fragment->tail != TAIL_NONE) {
            measure(as, fragment, &size);
            if (fragment->tail >= TAIL_ULEB128)
                size = MAX(size, only_grow ? fragment->tail_size : 1);
        }
        changed |= size != fragment->tail_size || shift;
        fragment->tail_size = size;
        address = tail_address(fragment) + size;
    }
    return changed;
}

static void assign_addresses(Section *section, bool with_most_padding) {
    uint64_t address = 0;
    for (Fragment *fragment = section->first; fragment; fragment = fragment->next) {
        fragment->address = address;
        if (fragment->tail == TAIL_ALIGN)
            fragment->tail_size = with_most_padding ? (uint64_t)fragment->filler->amount.number - 1
                                                    : padding_size(fragment);
        address = tail_address(fragment) + fragment->tail_size;
    }
}

typedef struct ShortJump {
    Fragment *fragment;
    int64_t slack; // how much further it could reach; negative once it has to grow
} ShortJump;

static bool spans(const Fragment *jump, const Fragment *other) {
    uint64_t place = tail_address(other), target = jump->target->fragment->address;
    return jump->jumps_forward ? place > tail_address(jump) && place < target
                               : place < tail_address(jump) && place >= target;
}

// When a jump grows, only its near neighbours can be affected. All padding is taken to be as large
// as it can be, so the jumps that stay short will reach whatever it turns out to be.
static void grow_by_work_list(Section *section) {
    VECTOR(ShortJump) jumps = {0};
    VECTOR(size_t) work = {0};
    assign_addresses(section, true);
    for (Fragment *fragment = section->first; fragment; fragment = fragment->next) {
        if (!is_short_jump(fragment))
            continue;
        int64_t distance = short_distance(fragment);
        int64_t slack = distance < 0 ? distance - INT8_MIN : INT8_MAX - distance;
        if (slack < 0)
            VECTOR_PUSH(work, jumps.count);
        VECTOR_PUSH(jumps, (ShortJump){fragment, slack});
    }
    while (work.count) {
        size_t index = VECTOR_POP(work);
        Fragment *grown = jumps.items[index].fragment;
        grown->tail_size = long_jump_size(grown->condition);
        size_t end = MIN(jumps.count, index + MOST_JUMPS_SPANNED + 1);
        for (size_t i = index - MIN(index, MOST_JUMPS_SPANNED); i < end; i++) {
            ShortJump *neighbour = &jumps.items[i];
            if (neighbour->slack < 0 || !spans(neighbour->fragment, grown))
                continue;
            neighbour->slack -= grown->tail_size - SHORT_JUMP_SIZE;
            if (neighbour->slack < 0)
                VECTOR_PUSH(work, i);
        }
    }
    assign_addresses(section, false);
    VECTOR_FREE(jumps);
    VECTOR_FREE(work);
}

static _Noreturn void fail_to_settle(const Section *section) {
    fatal("the layout of %s never settles: a size in it depends on itself", section->name);
}

// Returns whether anything changed.
static bool relax(Assembler *as, Section *section) {
    bool has_padding = section->open->run > 0;
    unsigned sweeps = 0, patience = has_padding ? SWEEPS_WITH_PADDING : SWEEPS_WITHOUT_PADDING;
    while (sweep(as, section, sweeps >= SWEEPS_WITH_SHRINKING)) {
        if (++sweeps % patience == 0)
            grow_by_work_list(section);
        if (sweeps == MOST_SWEEPS)
            fail_to_settle(section);
    }
    return sweeps > 0;
}

// A size in one section may depend on a distance in another, or on a view number.
static void relax_dependent_sections(Assembler *as) {
    for (unsigned round = 0;; round++) {
        const Section *changed = NULL;
        number_views(as);
        for (size_t i = 0; i < as->sections.all.count; i++)
            if (as->sections.all.items[i]->has_expressions && relax(as, as->sections.all.items[i]))
                changed = as->sections.all.items[i];
        if (!changed)
            return;
        if (round == MOST_ROUNDS)
            fail_to_settle(changed);
    }
}

static void check(Assembler *as, const Section *section) {
    for (const Fragment *fragment = section->first; fragment; fragment = fragment->next) {
        uint64_t size;
        const char *problem = fragment->tail > TAIL_ALIGN ? measure(as, fragment, &size) : NULL;
        if (problem)
            error_at(as, fragment->at, "%s", problem);
        if (tail_address(fragment) + fragment->tail_size > section_size_limit(section)) {
            error_at(as, fragment->at, "this would make the section %s too large", section->name);
            return;
        }
    }
}

void lay_out(Assembler *as) {
    for (size_t i = 0; i < as->sections.all.count; i++) {
        Section *section = as->sections.all.items[i];
        section_close(as, section);
        symbol_bind_section_name(as, section);
        for (Fragment *fragment = section->first; fragment; fragment = fragment->next)
            if (fragment->tail == TAIL_JUMP)
                aim_jump(as, fragment);
    }
    as->has_addresses = as->is_measuring = true;
    for (size_t i = 0; i < as->sections.all.count; i++) {
        Section *section = as->sections.all.items[i];
        place_first(as, section);
        for (Fragment *fragment = section->first; fragment; fragment = fragment->next)
            if (is_short_jump(fragment))
                fragment->jumps_forward = fragment->target->fragment->address > fragment->address;
        if (!section->has_expressions)
            relax(as, section);
    }
    relax_dependent_sections(as);
    for (size_t i = 0; i < as->sections.all.count; i++)
        check(as, as->sections.all.items[i]);
    as->is_measuring = false;
}
