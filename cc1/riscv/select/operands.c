// Turning an IR value into a register, with the right bits above it.
//
// Every register has 64 bits, and so has every comparison. RISC-V's rule is that an int is held
// with its sign extended, even an unsigned one: that keeps both orders right, and the instructions
// that end in w leave their results so. Phis, arguments and results obey the rule. Elsewhere it
// would be a waste, since most users read only the low bits. In
//
//     %2 = i32 truncate %1       %3 = i32 add %2, i32:1       %4 = i32 compare less %2, %3
//
// the addition can take %1 as it is, and only the comparison needs a sext.w.
//
// The walk meets a value's users before the value, so each user says what it needs. The first wish
// that the value's own instruction can grant is noted as its `extension`: a load then becomes lb
// rather than lbu, or an `add` becomes addw. Any user that needs something else makes it for
// itself.
#include "cc1/ir/fold.h"
#include "cc1/ir/report.h"
#include "cc1/machine/constants.h"
#include "cc1/riscv/select/selector.h"

// A longer sequence loses to a load from the pool.
enum { LONGEST_PLAN = 3 };

Operand emit_binary(Selector *selector, MachineOpcode opcode, Operand left, Operand right) {
    Operand result = new_word(selector);
    emit3(selector, opcode, result, left, right);
    return result;
}

void require_feature(const Selector *selector, Feature feature, const char *what) {
    const Settings *settings = selector->ir->settings;
    if (!settings_have(settings, feature) && !ir_has_errors())
        report_in_function(SEVERITY_ERROR, selector->ir, selector->position,
                           "%s needs the extension '%s', which -march leaves out", what,
                           settings->processor->feature_name(feature));
}

void move_number(Selector *selector, Operand to, int64_t number) {
    if (fits_field(number) || plan_number(number).length <= LONGEST_PLAN)
        emit2(selector, RISC_MOVE, to, immediate(number));
    else
        emit2(selector, RISC_LOAD, to,
              at_symbol(ANCHOR_SYMBOL, pooled_constant((IrWide){number, 0}, WORD), WORD));
}

Operand use_number(Selector *selector, int64_t number) {
    Operand temporary = new_word(selector);
    move_number(selector, temporary, number);
    return temporary;
}

// Without an instruction for it, the value goes to the top of the register and back.
void emit_extension(Selector *selector, Operand to, Operand from, unsigned width,
                    Extension extension) {
    if (extension == WITH_SIGN && width == 32) {
        emit2(selector, RV_SEXTW, to, from);
    } else if (extension == WITH_ZEROS && width < IMMEDIATE_BITS) {
        emit3(selector, RISC_AND, to, from, immediate((1 << width) - 1));
    } else {
        Operand distance = immediate(WORD_BITS - width);
        emit3(selector, extension == WITH_SIGN ? RV_SRA : RV_SRL, to,
              emit_binary(selector, RV_SLL, from, distance), distance);
    }
}

// ---- Wishes

// A value, and the extension to ask of its instruction.
typedef struct Wish {
    Value value;
    Extension extension;
} Wish;

static Extension extension_by(Opcode opcode) {
    return opcode == IR_SIGN_EXTEND ? WITH_SIGN : WITH_ZEROS;
}

static bool can_grant(const Selector *selector, Wish wish) {
    const Instruction *instruction = definition(selector, wish.value);
    Extension earlier = wanted_extension(selector, wish.value);
    if (instruction->type == IR_I64)
        return true;
    int64_t number; // a register that holds a constant has its sign extended
    if (instruction->opcode == IR_COPY &&
        ir_is_constant(selector->ir, operand_of(instruction), &number))
        return wish.extension == WITH_SIGN || number >= 0;
    if (earlier || !instruction->block)
        return earlier == wish.extension;
    if (instruction->opcode == IR_LOAD || instruction->opcode == IR_TRUNCATE)
        return true;
    return instruction->type == IR_I32 && wish.extension == WITH_SIGN &&
           instruction->opcode != IR_RESULT;
}

// Looks through the conversions that change no bit of the register. The result's value is 0 if the
// wish cannot be granted.
static Wish trace_wish(const Selector *selector, Wish wish) {
    const Instruction *at = definition(selector, wish.value);
    unsigned width = width_of(selector, wish.value);
    bool is_plain_sign = wish.extension == WITH_SIGN && width == 32;
    // The two extensions of a number that is not negative are alike.
    if (width < WORD_BITS && !is_plain_sign && unsigned_width(selector, wish.value) < width)
        wish.extension = width == 32 ? WITH_SIGN : WITH_ZEROS;
    Wish inner = {0};
    if (is_extension(at->opcode) &&
        (width == WORD_BITS || wish.extension == WITH_SIGN || at->opcode == IR_ZERO_EXTEND))
        inner = trace_wish(selector, (Wish){operand_of(at), extension_by(at->opcode)});
    else if (at->opcode == IR_TRUNCATE &&
             (wish.extension == WITH_SIGN ? signed_width : unsigned_width)(selector,
                                                                           operand_of(at)) <= width)
        inner = trace_wish(selector, (Wish){operand_of(at), wish.extension});
    return inner.value ? inner : can_grant(selector, wish) ? wish : (Wish){0};
}

// The register that the value's own instruction fills.
static Operand use_own(Selector *selector, Value value) {
    const Instruction *at = definition(selector, value);
    bool is_made_here = ir_has(at, OP_FLOATING);
    Operand own =
        is_made_here ? new_register(selector, at->type) : result_register(selector, value);
    if (is_made_here)
        risc_make_value(selector, own, at);
    return ir_is_integer(at->type) ? resized(own, WORD) : own;
}

static Operand grant(Selector *selector, Wish wish) {
    selector->values[wish.value].extension = wish.extension;
    return use_own(selector, wish.value);
}

bool extends_freely(const Selector *selector, Value value, Extension extension) {
    Value maker = trace_wish(selector, (Wish){value, extension}).value;
    return maker && (definition(selector, maker)->opcode != IR_TRUNCATE ||
                     wanted_extension(selector, maker));
}

// ---- Uses

// Only the walk's copies for phis ask, and for them it is safe to look too far.
Value rv_holder_of(const Selector *selector, Value value) {
    while (definition(selector, value)->opcode == IR_TRUNCATE ||
           is_extension(definition(selector, value)->opcode))
        value = operand_of(definition(selector, value));
    return value;
}

Operand use_low_bits(Selector *selector, Value value) {
    const Instruction *at = definition(selector, value);
    if (at->opcode == IR_TRUNCATE && !is_needed(selector, value))
        return use_low_bits(selector, operand_of(at));
    Wish wish = is_extension(at->opcode)
                    ? trace_wish(selector, (Wish){operand_of(at), extension_by(at->opcode)})
                    : (Wish){0};
    return wish.value ? grant(selector, wish) : use_own(selector, value);
}

static int64_t extended_constant(const Instruction *constant, Extension extension) {
    return extension == WITH_ZEROS ? (int64_t)ir_unsigned(constant->type, constant->integer)
                                   : constant->integer;
}

Operand use_extended(Selector *selector, Value value, Extension extension) {
    const Instruction *at = definition(selector, value);
    if (!extension || !ir_is_integer(at->type) || at->type == IR_I64 || at->opcode == IR_UNDEFINED)
        return use_low_bits(selector, value);
    if (at->opcode == IR_CONSTANT)
        return use_number(selector, extended_constant(at, extension));
    Wish wish = trace_wish(selector, (Wish){value, extension});
    if (wish.value)
        return grant(selector, wish);
    Operand extended = new_word(selector);
    emit_extension(selector, extended, use_low_bits(selector, value), width_of(selector, value),
                   extension);
    return extended;
}

Operand use_extended_or_zero(Selector *selector, Value value, Extension extension) {
    int64_t number;
    return ir_is_constant(selector->ir, value, &number) && !number
               ? immediate(0)
               : use_extended(selector, value, extension);
}

Operand use_standard(Selector *selector, Value value) {
    return use_extended(selector, value, type_of(selector, value) == IR_I32 ? WITH_SIGN : ANYTHING);
}

// ---- Conversions that some user could not look through

void rv_select_conversion(Selector *selector, Value value) {
    const Instruction *at = definition(selector, value);
    Operand to = result_register(selector, value);
    Value source = operand_of(at);
    bool is_sum = is_private(selector, source, IR_ADD) || is_private(selector, source, IR_SUBTRACT);
    if (at->type == IR_I32 && at->opcode == IR_TRUNCATE &&
        wanted_extension(selector, value) == WITH_SIGN && is_sum && !is_needed(selector, source)) {
        rv_select_integer(selector, value, definition(selector, source));
    } else if (at->opcode == IR_TRUNCATE) {
        emit_extension(selector, to, use_low_bits(selector, source), width_of(selector, value),
                       wanted_extension(selector, value));
    } else {
        emit_extension(selector, to, use_low_bits(selector, source), width_of(selector, source),
                       extension_by(at->opcode));
    }
}
