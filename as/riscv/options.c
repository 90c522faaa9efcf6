// The choice of extensions and of calling convention: on the command line, and by .option.
#include "as/directives/directive.h"
#include "as/riscv/state.h"
#include "as/source/line_cache.h"

static const struct {
    char name[6];
    uint8_t version[3];
} PRIVILEGED_VERSIONS[] = {
    {"1.9.1", {1, 9, 1}}, {"1.10", {1, 10}}, {"1.11", {1, 11}}, {"1.12", {1, 12}}};
enum { USUAL_PRIVILEGED_VERSION = 2 };

static bool take_privileged_version(RiscvState *state, const char *name) {
    for (size_t i = 0; i < COUNT_OF(PRIVILEGED_VERSIONS); i++) {
        if (string_equal(name, PRIVILEGED_VERSIONS[i].name)) {
            memcpy(state->privileged_version, PRIVILEGED_VERSIONS[i].version, 3);
            return true;
        }
    }
    return false;
}

static const char *value_after(const char *argument, const char *option) {
    return starts_with(argument, option) ? argument + strlen(option) : NULL;
}

static bool take_valued(RiscvState *state, const char *argument) {
    const char *value;
    if ((value = value_after(argument, "-march="))) {
        state->given_isa = value;
    } else if ((value = value_after(argument, "-mabi="))) {
        if (!(state->abi = riscv_abi_named(value)))
            fatal("%s names no calling convention; the usual ones are lp64d and ilp32", argument);
    } else if ((value = value_after(argument, "-misa-spec="))) {
        state->names_edition = true;
        if (!riscv_edition_named(value, &state->options.isa.edition))
            fatal("-misa-spec takes 2.2, 20190608 or 20191213, not '%s'", value);
    } else if ((value = value_after(argument, "-mpriv-spec="))) {
        if (!take_privileged_version(state, value))
            fatal("-mpriv-spec takes 1.9.1, 1.10, 1.11 or 1.12, not '%s'", value);
    }
    return value;
}

bool riscv_take_option(Assembler *as, const char *argument) {
    RiscvState *state = riscv_state(as);
    const Switch switches[] = {
        {"-fpic", &state->options.is_pic, true},
        {"-fPIC", &state->options.is_pic, true},
        {"-fno-pic", &state->options.is_pic, false},
        {"-mrelax", &state->never_relaxes, false},
        {"-mno-relax", &state->never_relaxes, true},
        {"-march-attr", &state->omits_attributes, false},
        {"-mno-arch-attr", &state->omits_attributes, true},
    };
    if (flip_switch(switches, COUNT_OF(switches), argument))
        return true;
    if (string_equal(argument, "-mbig-endian") || string_equal(argument, "-mcsr-check"))
        fatal("%s is not supported", argument);
    return take_valued(state, argument) || string_equal(argument, "-mlittle-endian") ||
           string_equal(argument, "-mno-csr-check") ||
           string_equal(argument, "--traditional-format");
}

// After any change to the ISA.
static void adopt_isa(Assembler *as) {
    RiscvState *state = riscv_state(as);
    const RiscvIsa *isa = &state->options.isa;
    Buffer text = {0};
    riscv_isa_put(&text, isa);
    if (!state->isa_text || !string_equal(state->isa_text, buffer_string(&text))) {
        state->isa_text = arena_copy(&as->arena, text.bytes, text.length);
        forget_cached_lines(as);
    }
    buffer_free(&text);
    state->features = features_with(isa->features, RISCV_I); // E has the same instructions
    state->has_allowed_compression |= may_compress(as);
    as->target = all_targets[isa->width == 32 ? ARCHITECTURE_RISCV32 : ARCHITECTURE_RISCV64];
}

const char *riscv_choose_isa(Assembler *as, Text text) {
    RiscvIsa *isa = &riscv_state(as)->options.isa, chosen = {.edition = isa->edition};
    const char *problem = riscv_isa_parse(text, &chosen);
    if (problem)
        return problem;
    *isa = chosen;
    riscv_state(as)->has_allowed_compression = false;
    adopt_isa(as);
    return NULL;
}

// The defaults are those of Debian's GNU as.
void riscv_start(Assembler *as) {
    RiscvState *state = riscv_state(as);
    state->options.relaxes = !state->never_relaxes;
    if (!state->names_edition)
        state->options.isa.edition = RISCV_EDITION_2_2;
    if (!state->privileged_version[0])
        take_privileged_version(state, PRIVILEGED_VERSIONS[USUAL_PRIVILEGED_VERSION].name);
    unsigned width = state->abi ? state->abi->width : 8 * address_size(as);
    const char *name = state->given_isa ? state->given_isa : width == 32 ? "rv32g" : "rv64g";
    const char *problem = riscv_choose_isa(as, text_of(name));
    if (problem)
        fatal("-march=%s: %s", name, problem);
    as->current.section->alignment = may_compress(as) ? 2 : 4;
}

// A word of an ISA string, up to the next comma.
static Text read_isa_word(Assembler *as) {
    Text word = read_word(as);
    if (!word.length)
        expected(as, "an extension, as in +zba, or an ISA string, as in rv64gc");
    return word;
}

// change: ("+" | "-") extension | isa-string
static void parse_isa_change(Assembler *as) {
    RiscvIsa *isa = &riscv_state(as)->options.isa, changed = *isa;
    bool adds = accept(as, '+'), removes = !adds && accept(as, '-');
    Text word = read_isa_word(as);
    if (!adds && !removes)
        changed = (RiscvIsa){.edition = isa->edition};
    const char *problem = adds      ? riscv_isa_add(&changed, word)
                          : removes ? riscv_isa_remove(&changed, word)
                                    : riscv_isa_parse(word, &changed);
    if (!problem && changed.width != isa->width)
        problem = "the width of registers cannot change in the middle of a file";
    if (problem)
        reject(as, word.bytes, "%s", problem);
    *isa = changed;
}

// .option ("push" | "pop" | ["no"] ("rvc" | "pic" | "relax") | "arch" "," change {"," change})
void riscv_parse_option(Assembler *as) {
    RiscvState *state = riscv_state(as);
    RiscvOptions *options = &state->options;
    Text word = read_word(as);
    bool is_on = !(word.length > 2 && starts_with(word.bytes, "no"));
    Text setting = is_on ? word : (Text){word.bytes + 2, word.length - 2};
    if (text_is(setting, "pic")) {
        options->is_pic = is_on;
    } else if (text_is(setting, "relax")) {
        options->relaxes = is_on;
    } else if (text_is(setting, "rvc")) {
        (is_on ? riscv_isa_add : riscv_isa_remove)(&options->isa, text_of("c"));
    } else if (text_is(word, "push")) {
        source_charge_record(as);
        VECTOR_PUSH(state->pushed, *options);
    } else if (text_is(word, "pop")) {
        if (!state->pushed.count)
            reject(as, as->statement, "this .option pop has no .option push before it");
        *options = VECTOR_POP(state->pushed);
    } else if (text_is(word, "arch")) {
        expect(as, ',');
        do
            parse_isa_change(as);
        while (accept(as, ','));
    } else if (starts_with(word.bytes, "no-csr-check")) {
        as->at = word.bytes + strlen("no-csr-check");
    } else {
        reject(as, word.bytes,
               ".option takes push, pop, arch, rvc, norvc, pic, nopic, relax or norelax");
    }
    adopt_isa(as);
}

// A linker reads these to refuse objects whose functions could not call each other.
uint32_t riscv_elf_flags(Assembler *as) {
    const RiscvState *state = riscv_state(as);
    const RiscvAbi *abi = state->abi;
    unsigned widest = features_have(state->features, RISCV_Q)   ? 16
                      : features_have(state->features, RISCV_D) ? 8
                      : features_have(state->features, RISCV_F) ? 4
                                                                : 0;
    if (abi && abi->width != register_width(as))
        report_error("-mabi=%s is for registers of %u bits, but the ISA is rv%u", abi->name,
                     abi->width, register_width(as));
    else if (abi && abi->float_size > widest)
        report_error("-mabi=%s passes arguments in floating-point registers that the ISA lacks",
                     abi->name);
    unsigned float_size = abi ? abi->float_size : widest;
    bool has_16_registers = abi ? abi->has_16_registers : features_have(state->features, RISCV_E);
    return (state->has_allowed_compression ? EF_RISCV_RVC : 0) |
           (has_16_registers ? EF_RISCV_RVE : 0) |
           (float_size == 16  ? EF_RISCV_FLOAT_ABI_QUAD
            : float_size == 8 ? EF_RISCV_FLOAT_ABI_DOUBLE
            : float_size == 4 ? EF_RISCV_FLOAT_ABI_SINGLE
                              : EF_RISCV_FLOAT_ABI_SOFT);
}
