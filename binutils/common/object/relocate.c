#include "binutils/common/object/relocate.h"

#include "lib/diag/diag.h"

typedef enum RelocationAction {
    RELOCATE_ABSOLUTE, // store the symbol's value
    RELOCATE_RELATIVE, // store its distance from the place
    RELOCATE_ADD,      // add it to what is there
    RELOCATE_SUBTRACT,
    // Store its offset among all thread-local variables. That exists only once sections are placed.
    RELOCATE_PER_THREAD,
} RelocationAction;

typedef struct RelocationRule {
    uint16_t machine, type;
    uint8_t size; // in bytes
    uint8_t action;
} RelocationRule;

static const RelocationRule rules[] = {
    {EM_X86_64, R_X86_64_32, 4, RELOCATE_ABSOLUTE},
    {EM_X86_64, R_X86_64_64, 8, RELOCATE_ABSOLUTE},
    {EM_X86_64, R_X86_64_PC32, 4, RELOCATE_RELATIVE},
    {EM_X86_64, R_X86_64_PC64, 8, RELOCATE_RELATIVE},
    {EM_X86_64, R_X86_64_DTPOFF32, 4, RELOCATE_PER_THREAD},
    {EM_X86_64, R_X86_64_DTPOFF64, 8, RELOCATE_PER_THREAD},
    {EM_386, R_386_TLS_LDO_32, 4, RELOCATE_PER_THREAD},
    {EM_386, R_386_32, 4, RELOCATE_ABSOLUTE},
    {EM_386, R_386_PC32, 4, RELOCATE_RELATIVE},
    {EM_ARM, R_ARM_ABS32, 4, RELOCATE_ABSOLUTE},
    {EM_ARM, R_ARM_REL32, 4, RELOCATE_RELATIVE},
    {EM_AARCH64, R_AARCH64_ABS32, 4, RELOCATE_ABSOLUTE},
    {EM_AARCH64, R_AARCH64_ABS64, 8, RELOCATE_ABSOLUTE},
    {EM_AARCH64, R_AARCH64_PREL32, 4, RELOCATE_RELATIVE},
    {EM_AARCH64, R_AARCH64_PREL64, 8, RELOCATE_RELATIVE},
    {EM_PPC, R_PPC_ADDR32, 4, RELOCATE_ABSOLUTE},
    {EM_PPC, R_PPC_REL32, 4, RELOCATE_RELATIVE},
    {EM_PPC64, R_PPC64_ADDR32, 4, RELOCATE_ABSOLUTE},
    {EM_PPC64, R_PPC64_ADDR64, 8, RELOCATE_ABSOLUTE},
    {EM_PPC64, R_PPC64_REL32, 4, RELOCATE_RELATIVE},
    {EM_PPC64, R_PPC64_REL64, 8, RELOCATE_RELATIVE},
    {EM_MIPS, R_MIPS_32, 4, RELOCATE_ABSOLUTE},
    {EM_MIPS, R_MIPS_64, 8, RELOCATE_ABSOLUTE},
    {EM_S390, R_390_32, 4, RELOCATE_ABSOLUTE},
    {EM_S390, R_390_64, 8, RELOCATE_ABSOLUTE},
    {EM_S390, R_390_PC32, 4, RELOCATE_RELATIVE},
    {EM_S390, R_390_PC64, 8, RELOCATE_RELATIVE},
    {EM_SPARCV9, R_SPARC_32, 4, RELOCATE_ABSOLUTE},
    {EM_SPARCV9, R_SPARC_64, 8, RELOCATE_ABSOLUTE},
    {EM_SPARCV9, R_SPARC_UA32, 4, RELOCATE_ABSOLUTE},
    {EM_SPARCV9, R_SPARC_UA64, 8, RELOCATE_ABSOLUTE},
    {EM_SPARCV9, R_SPARC_DISP32, 4, RELOCATE_RELATIVE},
    {EM_RISCV, R_RISCV_32, 4, RELOCATE_ABSOLUTE},
    {EM_RISCV, R_RISCV_64, 8, RELOCATE_ABSOLUTE},
    {EM_RISCV, R_RISCV_32_PCREL, 4, RELOCATE_RELATIVE},
    {EM_RISCV, R_RISCV_ADD8, 1, RELOCATE_ADD},
    {EM_RISCV, R_RISCV_ADD16, 2, RELOCATE_ADD},
    {EM_RISCV, R_RISCV_ADD32, 4, RELOCATE_ADD},
    {EM_RISCV, R_RISCV_ADD64, 8, RELOCATE_ADD},
    {EM_RISCV, R_RISCV_SUB8, 1, RELOCATE_SUBTRACT},
    {EM_RISCV, R_RISCV_SUB16, 2, RELOCATE_SUBTRACT},
    {EM_RISCV, R_RISCV_SUB32, 4, RELOCATE_SUBTRACT},
    {EM_RISCV, R_RISCV_SUB64, 8, RELOCATE_SUBTRACT},
};

static const RelocationRule *find_rule(const Object *object, const GElf_Rela *relocation) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].machine == object->header.e_machine &&
            rules[i].type == GELF_R_TYPE(relocation->r_info))
            return &rules[i];
    return NULL;
}

void apply_relocations(char *bytes, size_t size, const SymbolTable *symbols,
                       const Section *relocations, const uint64_t *shifts) {
    const Object *object = symbols->object;
    Elf_Data *entries = section_data(relocations);
    GElf_Rela entry;
    size_t passed_over = 0;
    for (size_t i = 0; relocation_at(entries, i, &entry); i++) {
        const RelocationRule *rule = find_rule(object, &entry);
        size_t symbol = GELF_R_SYM(entry.r_info);
        if (!rule || (rule->action == RELOCATE_PER_THREAD && !shifts) || symbol >= symbols->count ||
            !range_fits(entry.r_offset, rule->size, size)) {
            passed_over += GELF_R_TYPE(entry.r_info) != 0; // type 0 does nothing on any machine
            continue;
        }
        char *place = bytes + entry.r_offset;
        uint64_t old = object_load(object, place, rule->size);
        uint64_t value = symbols->symbols[symbol].st_value + entry.r_addend;
        const Section *home = shifts ? symbol_section(symbols, symbol) : NULL;
        if (home)
            value += home->header.sh_addr + shifts[home - object->sections];
        if (rule->action == RELOCATE_SUBTRACT)
            value = old - value;
        else if (rule->action == RELOCATE_ADD || relocations->header.sh_type == SHT_REL)
            value += old;
        if (rule->action == RELOCATE_RELATIVE)
            value -= entry.r_offset;
        object_store(object, place, value, rule->size);
    }
    if (passed_over)
        report_warning("%s: %zu of the relocations in %s cannot be applied", object->name,
                       passed_over, relocations->name);
}
