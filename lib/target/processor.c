#include "lib/target/processor.h"

#include "lib/target/x86/processor.h"

static const Processor *const processors[ARCHITECTURE_COUNT] = {
    [ARCHITECTURE_X86_64] = &x86_64_processor,
    [ARCHITECTURE_I386] = &i386_processor,
};

const Processor *processor_of(const Target *target) {
    return processors[target->architecture];
}
