#include "lib/riscv/names.h"

#include "lib/c/characters.h"

const char RISCV_ROUNDINGS[DYNAMIC_ROUNDING + 1][4] = {"rne", "rtz", "rdn", "rup",
                                                       "rmm", "",    "",    "dyn"};

static const struct {
    uint16_t number;
    char name[14];
} CSRS[] = {
    {0x001, "fflags"},
    {0x002, "frm"},
    {0x003, "fcsr"},
    {0x008, "vstart"},
    {0x009, "vxsat"},
    {0x00a, "vxrm"},
    {0x00f, "vcsr"},
    {0x015, "seed"},
    {0x100, "sstatus"},
    {0x104, "sie"},
    {0x105, "stvec"},
    {0x106, "scounteren"},
    {0x10a, "senvcfg"},
    {0x114, "sieh"},
    {0x140, "sscratch"},
    {0x141, "sepc"},
    {0x142, "scause"},
    {0x143, "stval"},
    {0x144, "sip"},
    {0x14d, "stimecmp"},
    {0x150, "siselect"},
    {0x151, "sireg"},
    {0x154, "siph"},
    {0x15c, "stopei"},
    {0x15d, "stimecmph"},
    {0x180, "satp"},
    {0x200, "vsstatus"},
    {0x204, "vsie"},
    {0x205, "vstvec"},
    {0x214, "vsieh"},
    {0x240, "vsscratch"},
    {0x241, "vsepc"},
    {0x242, "vscause"},
    {0x243, "vstval"},
    {0x244, "vsip"},
    {0x24d, "vstimecmp"},
    {0x250, "vsiselect"},
    {0x251, "vsireg"},
    {0x254, "vsiph"},
    {0x25c, "vstopei"},
    {0x25d, "vstimecmph"},
    {0x280, "vsatp"},
    {0x300, "mstatus"},
    {0x301, "misa"},
    {0x302, "medeleg"},
    {0x303, "mideleg"},
    {0x304, "mie"},
    {0x305, "mtvec"},
    {0x306, "mcounteren"},
    {0x308, "mvien"},
    {0x309, "mvip"},
    {0x30a, "menvcfg"},
    {0x310, "mstatush"},
    {0x313, "midelegh"},
    {0x314, "mieh"},
    {0x318, "mvienh"},
    {0x319, "mviph"},
    {0x31a, "menvcfgh"},
    {0x320, "mcountinhibit"},
    {0x340, "mscratch"},
    {0x341, "mepc"},
    {0x342, "mcause"},
    {0x343, "mtval"},
    {0x344, "mip"},
    {0x34a, "mtinst"},
    {0x34b, "mtval2"},
    {0x350, "miselect"},
    {0x351, "mireg"},
    {0x354, "miph"},
    {0x35c, "mtopei"},
    {0x5a8, "scontext"},
    {0x600, "hstatus"},
    {0x602, "hedeleg"},
    {0x603, "hideleg"},
    {0x604, "hie"},
    {0x605, "htimedelta"},
    {0x606, "hcounteren"},
    {0x607, "hgeie"},
    {0x608, "hvien"},
    {0x609, "hvictl"},
    {0x60a, "henvcfg"},
    {0x613, "hidelegh"},
    {0x615, "htimedeltah"},
    {0x618, "hvienh"},
    {0x61a, "henvcfgh"},
    {0x643, "htval"},
    {0x644, "hip"},
    {0x645, "hvip"},
    {0x64a, "htinst"},
    {0x655, "hviph"},
    {0x680, "hgatp"},
    {0x6a8, "hcontext"},
    {0x747, "mseccfg"},
    {0x757, "mseccfgh"},
    {0x7a0, "tselect"},
    {0x7a4, "tinfo"},
    {0x7a5, "tcontrol"},
    {0x7a8, "mcontext"},
    {0x7aa, "mscontext"},
    {0x7b0, "dcsr"},
    {0x7b1, "dpc"},
    {0xb00, "mcycle"},
    {0xb02, "minstret"},
    {0xb80, "mcycleh"},
    {0xb82, "minstreth"},
    {0xc00, "cycle"},
    {0xc01, "time"},
    {0xc02, "instret"},
    {0xc20, "vl"},
    {0xc21, "vtype"},
    {0xc22, "vlenb"},
    {0xc80, "cycleh"},
    {0xc81, "timeh"},
    {0xc82, "instreth"},
    {0xda0, "scountovf"},
    {0xdb0, "stopi"},
    {0xe12, "hgeip"},
    {0xeb0, "vstopi"},
    {0xf11, "mvendorid"},
    {0xf12, "marchid"},
    {0xf13, "mimpid"},
    {0xf14, "mhartid"},
    {0xf15, "mconfigptr"},
    {0xfb0, "mtopi"}, // These are from earlier specifications. Courses that use RARS teach the
                      // first eight.
    {0x000, "ustatus"},
    {0x004, "uie"},
    {0x005, "utvec"},
    {0x040, "uscratch"},
    {0x041, "uepc"},
    {0x042, "ucause"},
    {0x043, "utval"},
    {0x044, "uip"},
    {0x102, "sedeleg"},
    {0x103, "sideleg"},
    {0x143, "sbadaddr"},
    {0x180, "sptbr"},
    {0x343, "mbadaddr"},
    {0x7b2, "dscratch"},
};

// Registers in a row, such as pmpaddr0 to pmpaddr63. An h marks the high half, on RV32.
typedef struct CsrFamily {
    uint16_t number;
    char stem[12];
    uint8_t first, count;
    char ending[2];
} CsrFamily;

static const CsrFamily CSR_FAMILIES[] = {
    {0x10c, "sstateen", 0, 4, ""},      {0x30c, "mstateen", 0, 4, ""},
    {0x31c, "mstateen", 0, 4, "h"},     {0x323, "mhpmevent", 3, 29, ""},
    {0x3a0, "pmpcfg", 0, 16, ""},       {0x3b0, "pmpaddr", 0, 64, ""},
    {0x60c, "hstateen", 0, 4, ""},      {0x61c, "hstateen", 0, 4, "h"},
    {0x646, "hviprio", 1, 2, ""},       {0x656, "hviprio", 1, 2, "h"},
    {0x723, "mhpmevent", 3, 29, "h"},   {0x7a1, "tdata", 1, 3, ""},
    {0x7b2, "dscratch", 0, 2, ""},      {0xb03, "mhpmcounter", 3, 29, ""},
    {0xb83, "mhpmcounter", 3, 29, "h"}, {0xc03, "hpmcounter", 3, 29, ""},
    {0xc83, "hpmcounter", 3, 29, "h"},
};

// The number that one or two digits spell; or -1.
static int small_number(const char *digits, size_t length) {
    if (length == 1 && is_digit(digits[0]))
        return digits[0] - '0';
    if (length == 2 && is_digit(digits[0]) && digits[0] != '0' && is_digit(digits[1]))
        return 10 * (digits[0] - '0') + digits[1] - '0';
    return -1;
}

// For a0, s0, t0 and their kin, which lie in the same places in both sets but for the temporaries.
static int register_by_role(char role, int index, bool is_float) {
    enum { S0 = 8, A0 = 10, S2 = 18, LATE_TEMPORARY = 28 };
    int first_temporary = is_float ? 0 : 5, early_count = S0 - first_temporary;
    if (role == 'a' && index < 8)
        return A0 + index;
    if (role == 's' && index < 12)
        return index < 2 ? S0 + index : S2 + index - 2;
    if (role == 't' && index < early_count + 4)
        return index < early_count ? first_temporary + index : LATE_TEMPORARY + index - early_count;
    return -1;
}

int riscv_register_named(Text name) {
    if (name.length < 2 || name.length > 4)
        return -1;
    const char *letters = name.bytes;
    int index = small_number(letters + 1, name.length - 1);
    if (index >= 0 && letters[0] != 'x' && letters[0] != 'f')
        return register_by_role(letters[0], index, false);
    if (index >= 0)
        return index < REGISTER_COUNT ? index + (letters[0] == 'f') * REGISTER_COUNT : -1;
    if (letters[0] == 'f' && (index = small_number(letters + 2, name.length - 2)) >= 0) {
        int number = register_by_role(letters[1], index, true);
        return number < 0 ? -1 : REGISTER_COUNT + number;
    }
    char padded[sizeof *RISCV_REGISTERS] = {0};
    memcpy(padded, letters, name.length);
    for (int number = 0; number <= THREAD_REGISTER; number++)
        if (load32(padded) == load32(RISCV_REGISTERS[number]))
            return number;
    return text_is(name, "fp") ? register_by_role('s', 0, false) : -1;
}

int riscv_csr_named(Text name) {
    for (size_t i = 0; i < COUNT_OF(CSRS); i++)
        if (text_is(name, CSRS[i].name))
            return CSRS[i].number;
    for (const CsrFamily *family = CSR_FAMILIES; family < CSR_FAMILIES + COUNT_OF(CSR_FAMILIES);
         family++) {
        size_t stem = strlen(family->stem), ending = strlen(family->ending);
        if (name.length <= stem + ending || memcmp(name.bytes, family->stem, stem) != 0 ||
            memcmp(name.bytes + name.length - ending, family->ending, ending) != 0)
            continue;
        int index = small_number(name.bytes + stem, name.length - stem - ending) - family->first;
        if (index >= 0 && index < family->count)
            return family->number + index;
    }
    return -1;
}

bool riscv_put_csr_name(Buffer *out, unsigned number) {
    for (const CsrFamily *family = CSR_FAMILIES; family < CSR_FAMILIES + COUNT_OF(CSR_FAMILIES);
         family++) {
        if (number >= family->number && number - family->number < family->count) {
            put_string(out, family->stem);
            put_unsigned(out, family->first + number - family->number);
            put_string(out, family->ending);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(CSRS); i++) {
        if (CSRS[i].number == number) {
            put_string(out, CSRS[i].name);
            return true;
        }
    }
    return false;
}
