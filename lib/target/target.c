#include "lib/target/target.h"

#include "lib/base/buffer.h"
#include "lib/base/fatal.h"
#include "lib/target/aarch64/aarch64.h"
#include "lib/target/riscv/riscv.h"
#include "lib/target/x86/i386.h"
#include "lib/target/x86/x86_64.h"

const Target *const all_targets[ARCHITECTURE_COUNT] = {
    [ARCHITECTURE_X86_64] = &x86_64_target,   [ARCHITECTURE_I386] = &i386_target,
    [ARCHITECTURE_AARCH64] = &aarch64_target, [ARCHITECTURE_RISCV64] = &riscv64_target,
    [ARCHITECTURE_RISCV32] = &riscv32_target,
};

// The machine that mini runs on. CMakeLists.txt makes the same choice.
const Target *target_default(void) {
#if defined __aarch64__
    return &aarch64_target;
#elif defined __riscv
    return &riscv64_target;
#else
    return &x86_64_target;
#endif
}

static bool is_called(const Target *target, Text name) {
    for (const char *const *alias = target->aliases; *alias; alias++)
        if (text_is(name, *alias))
            return true;
    return text_is(name, target->triple);
}

static const Target *find_called(Text name) {
    for (size_t i = 0; i < ARCHITECTURE_COUNT; i++)
        if (is_called(all_targets[i], name))
            return all_targets[i];
    return NULL;
}

const Target *target_by_elf_machine(unsigned machine, unsigned elf_class) {
    for (size_t i = 0; i < ARCHITECTURE_COUNT; i++)
        if (all_targets[i]->elf_machine == machine && all_targets[i]->elf_class == elf_class)
            return all_targets[i];
    return NULL;
}

const Target *target_by_triple_or_exit(const char *triple) {
    const Target *target = find_called(text_of(triple));
    if (target)
        return target;
    for (size_t i = 0; i < ARCHITECTURE_COUNT && ends_with(triple, "-elf"); i++)
        if (strncmp(triple, all_targets[i]->triple, strcspn(triple, "-") + 1) == 0 &&
            !all_targets[i]->is_bare)
            fatal("the target '%s' is not supported; for a program without a system, use "
                  "--target=%s -ffreestanding -fno-pie -static -nostdlib",
                  triple, all_targets[i]->triple);
    Buffer known = {0};
    for (size_t i = 0; i < ARCHITECTURE_COUNT; i++)
        put_format(&known, "%s%s", i ? ", " : "", all_targets[i]->triple);
    fatal("the target '%s' is not supported; mini builds for %.*s", triple, (int)known.length,
          known.bytes);
}

// The tool's own name may have dashes too, as in TRIPLE-gcc-ar, so each dash is tried. A triple has
// at least one of its own, so the first cannot end it.
const Target *target_by_program_name(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (const char *dash = strchr(name, '-'); dash && (dash = strchr(dash + 1, '-'));) {
        const Target *target = find_called((Text){name, dash - name});
        if (target)
            return target;
    }
    return target_default();
}
