#include "binutils/objdump/x86/address.h"

#include "binutils/objdump/x86/registers.h"

enum { NO_INDEX = 4, STACK_BASE = 4, NO_BASE = 5, NO_BASE_16 = 6 };

typedef struct Address {
    const char *base, *index; // NULL if absent
    unsigned scale;           // 0 if not shown
    int64_t displacement;
    char vector_name[REGISTER_NAME_ROOM];
} Address;

static void read_16_bit_address(Address *address, const Encoding *encoding) {
    static const char *const bases[] = {"bx", "bx", "bp", "bp", "si", "di", "bp", "bx"};
    static const char *const indexes[8] = {"si", "di", "si", "di"};
    if (encoding->mod != 0 || encoding->rm != NO_BASE_16) {
        address->base = bases[encoding->rm];
        address->index = indexes[encoding->rm];
    }
}

static void read_index(Address *address, const Encoding *encoding, const Pattern *pattern) {
    unsigned index = (encoding->sib >> 3 & 7) + (encoding->extension & REX_X ? 8 : 0);
    unsigned size = encoding->address_size;
    address->scale = 1 << (encoding->sib >> 6);
    if (pattern->index_size) {
        char *at = stpcpy(address->vector_name, vector_family(pattern->index_size));
        *write_unsigned(at, index + (encoding->third_register & 16)) = '\0';
        address->index = address->vector_name;
    } else if (index != NO_INDEX) {
        address->index = general_register_name(index, size, true);
    } else {
        // A SIB byte that the address did not need is shown as an index that is always zero.
        bool is_needed =
            address->base ? (encoding->sib & 7) == STACK_BASE : size == 8 || encoding->mode == 16;
        if (!is_needed || address->scale > 1)
            address->index = size == 8 ? "riz" : "eiz";
    }
    if (!address->base && index == NO_INDEX && size == 4 && encoding->mode == 64)
        address->displacement = (uint32_t)address->displacement;
}

static void read_address(Address *address, const Encoding *encoding, const Pattern *pattern) {
    unsigned base = encoding->has_sib ? encoding->sib & 7 : encoding->rm;
    if (encoding->mod != 0 || base != NO_BASE)
        address->base = general_register_name(base + (encoding->extension & REX_B ? 8 : 0),
                                              encoding->address_size, true);
    if (encoding->has_sib)
        read_index(address, encoding, pattern);
    else if (is_rip_relative(encoding))
        address->base = encoding->address_size == 8 ? "rip" : "eip";
}

static char *write_name(char *at, const char *name) {
    while (*name)
        *at++ = *name++;
    return at;
}

static char *write_displacement(char *at, int64_t displacement) {
    if (displacement < 0)
        *at++ = '-';
    return write_number(at, displacement < 0 ? -displacement : displacement);
}

static char *write_att(char *at, const Address *address, const Encoding *encoding) {
    if (encoding->has_displacement)
        at = write_displacement(at, address->displacement);
    *at++ = '(';
    if (address->base) {
        *at++ = '%';
        at = write_name(at, address->base);
    }
    if (address->index) {
        at = write_name(write_name(at, ",%"), address->index);
        if (address->scale) {
            *at++ = ',';
            *at++ = '0' + address->scale;
        }
    }
    *at++ = ')';
    return at;
}

static char *write_intel(char *at, const Address *address, const Encoding *encoding) {
    *at++ = '[';
    if (address->base)
        at = write_name(at, address->base);
    if (address->index) {
        at = write_name(write_name(at, address->base ? "+" : ""), address->index);
        if (address->scale) {
            *at++ = '*';
            *at++ = '0' + address->scale;
        }
    }
    if (is_rip_relative(encoding) || (encoding->has_displacement && address->displacement >= 0))
        at = write_number(write_name(at, "+"), address->displacement);
    else if (encoding->has_displacement)
        at = write_displacement(at, address->displacement);
    *at++ = ']';
    return at;
}

char *write_address(char *at, const Encoding *encoding, const Pattern *pattern, bool is_intel) {
    Address address = {.displacement = encoding->displacement};
    if (encoding->mod == 1)
        address.displacement *= pattern->displacement_scale;
    if (encoding->address_size == 2)
        read_16_bit_address(&address, encoding);
    else
        read_address(&address, encoding, pattern);
    if (address.base || address.index)
        return is_intel ? write_intel(at, &address, encoding) : write_att(at, &address, encoding);
    if (encoding->address_size == 2 && !is_intel)
        return write_displacement(at, address.displacement);
    if (is_intel && !encoding->segment)
        at = write_name(at, "ds:");
    return write_number(at, address.displacement & UINT64_MAX >> (64 - 8 * encoding->address_size));
}
