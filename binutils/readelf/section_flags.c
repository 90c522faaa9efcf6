#include "binutils/readelf/section_flags.h"

#include "binutils/readelf/columns.h"

#define FLAG_LARGE 0x10000000
#define FLAG_MEMORY_BIND 0x01000000
#define FLAG_ARM_PURE_CODE 0x20000000

static bool has_gnu_flags(const Object *object) {
    unsigned system = object->header.e_ident[EI_OSABI];
    return system == ELFOSABI_GNU || system == ELFOSABI_FREEBSD;
}

static bool has_memory_bind(const Object *object) {
    return has_gnu_flags(object) || object->header.e_ident[EI_OSABI] == ELFOSABI_NONE;
}

static char flag_letter(const Object *object, uint64_t flag) {
    static const char common[] = "WAXxMSILOGTC";
    unsigned machine = object->header.e_machine;
    if (flag <= SHF_COMPRESSED)
        return common[__builtin_ctzll(flag)];
    if (flag == SHF_EXCLUDE)
        return 'E';
    if (flag == FLAG_LARGE && (machine_of(machine)->has_large_sections || machine == EM_PPC))
        return machine == EM_PPC ? 'v' : 'l';
    if (flag == FLAG_ARM_PURE_CODE && machine == EM_ARM)
        return 'y';
    if (flag == SHF_GNU_RETAIN && has_gnu_flags(object))
        return 'R';
    if (flag == FLAG_MEMORY_BIND && has_memory_bind(object))
        return 'D';
    return flag & SHF_MASKOS ? 'o' : flag & SHF_MASKPROC ? 'p' : 'x';
}

static uint64_t lowest_bit(uint64_t bits) {
    return bits & -bits;
}

void put_flag_letters(const Subject *subject, uint64_t flags) {
    char letters[64 + 1], *at = letters;
    while (flags) {
        char letter = *at++ = flag_letter(subject->object, lowest_bit(flags));
        flags &= ~lowest_bit(flags);
        if (letter == 'o' || letter == 'p') // one letter stands for the rest of its range
            flags &= ~(uint64_t)(letter == 'o' ? SHF_MASKOS : SHF_MASKPROC);
    }
    *at = '\0';
    put_right(subject->out, letters, 3);
}

void put_flag_words(const Subject *subject, uint64_t flags) {
    static const Named words[] = {
        {'W', "WRITE"},      {'A', "ALLOC"},     {'X', "EXEC"},         {'M', "MERGE"},
        {'S', "STRINGS"},    {'I', "INFO LINK"}, {'L', "LINK ORDER"},   {'O', "OS NONCONF"},
        {'G', "GROUP"},      {'T', "TLS"},       {'C', "COMPRESSED"},   {'E', "EXCLUDE"},
        {'R', "GNU_RETAIN"}, {'D', "GNU_MBIND"}, {'y', "ARM_PURECODE"}, {'v', "VLE"}};
    static const struct {
        uint64_t mask;
        const char *name;
    } ranges[] = {
        {SHF_MASKOS, "OS"},
        {SHF_MASKPROC, "PROC"},
        {~(uint64_t)(SHF_MASKOS | SHF_MASKPROC), "UNKNOWN"},
    };
    Buffer *out = subject->out;
    const char *separator = "";
    uint64_t others = 0;
    put_format(out, "       [%0*" PRIx64 "]: ", subject->address_digits, flags);
    for (; flags; flags &= flags - 1) {
        const char *word = NAME_IN(words, flag_letter(subject->object, lowest_bit(flags)));
        if (word) {
            put_format(out, "%s%s", separator, word);
            separator = ", ";
        } else {
            others |= lowest_bit(flags);
        }
    }
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (others & ranges[i].mask) {
            put_format(out, "%s%s (%0*" PRIx64 ")", separator, ranges[i].name,
                       subject->address_digits, others & ranges[i].mask);
            separator = ", ";
        }
    }
    put_char(out, '\n');
}

void print_flag_key(Buffer *out, const Object *object) {
    unsigned machine = object->header.e_machine;
    put_string(out, "Key to Flags:\n"
                    "  W (write), A (alloc), X (execute), M (merge), S (strings), I (info),\n"
                    "  L (link order), O (extra OS processing required), G (group), T (TLS),\n"
                    "  C (compressed), x (unknown), o (OS specific), E (exclude),\n  ");
    put_string(out, has_gnu_flags(object) ? "R (retain), " : "");
    put_string(out, has_memory_bind(object) ? "D (mbind), " : "");
    put_string(out, machine_of(machine)->has_large_sections ? "l (large), "
                    : machine == EM_ARM                     ? "y (purecode), "
                    : machine == EM_PPC                     ? "v (VLE), "
                                                            : "");
    put_string(out, "p (processor specific)\n");
}
