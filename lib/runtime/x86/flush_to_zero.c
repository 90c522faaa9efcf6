// The driver asks for this symbol when it links a program with -ffast-math. Subnormal numbers,
// which the processor is slow to handle, then count as zero, both as operands and as results. A new
// thread inherits the setting.
#include <cpuid.h>

enum { DENORMALS_ARE_ZERO = 1 << 6, FLUSH_TO_ZERO = 1 << 15 };

__attribute__((constructor(101))) void __mini_flush_to_zero(void) {
    unsigned control;
#ifndef __SSE2__ // a processor from before SSE3 may lack the register, or one of the bits
    unsigned features, unused;
    if (!__get_cpuid(1, &unused, &unused, &features, &unused) || !(features & bit_SSE3))
        return;
#endif
    __asm__ volatile("stmxcsr %0" : "=m"(control));
    control |= DENORMALS_ARE_ZERO | FLUSH_TO_ZERO;
    __asm__ volatile("ldmxcsr %0" : : "m"(control));
}
