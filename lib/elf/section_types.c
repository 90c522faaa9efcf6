#include "lib/elf/section_types.h"

#include "lib/base/text.h"
#include "lib/elf/extensions.h"

#include <elf.h>

// The System V ABI lets a tool treat a system's own type as data, unless a flag forbids that. An
// application's own type is no concern of ours so long as it is not loaded.
static bool is_understood(uint32_t type, uint64_t flags) {
    if (type >= SHT_LOUSER)
        return !(flags & SHF_ALLOC);
    if (type >= SHT_LOPROC)
        return type == SHT_X86_64_UNWIND || flags & SHF_EXCLUDE;
    if (type >= SHT_LOOS)
        return !(flags & SHF_OS_NONCONFORMING);
    return type <= SHT_DYNSYM || (type >= SHT_INIT_ARRAY && type <= SHT_RELR);
}

const char *section_type_fault(uint32_t type, uint64_t flags) {
    if (is_understood(type, flags))
        return NULL;
    if (type == SECTION_TYPE_CREL)
        return "holds compact relocations (CREL); they are not supported, so compile without "
               "-Wa,--crel";
    return format_string("is of the unknown type %#x", type);
}
