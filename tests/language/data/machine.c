// Code that looks at the machine: the stack pointer, the processor, and asm goto with outputs.
#include "check.h"

register unsigned long stack_pointer asm("rsp");

OPAQUE static void check_stack_pointer(void) {
    char local;
    register char *inner asm("rsp");
    asm volatile("" : "+r"(stack_pointer) : "r"(&local));
    CHECK((unsigned long)&local - stack_pointer < 256 && (unsigned long)(&local - inner) < 256);
}

// A register variable that is never set holds what the register did.
OPAQUE static void check_unset_registers(void) {
    register void *frame asm("rbp");
    CHECK(frame == __builtin_frame_address(0));
    asm volatile("mov {$1234, %%r13d|r13d, 1234}" ::: "r13", "memory");
    register short left asm("r13");
    CHECK(left == 1234);
}

// Neither the parameters nor the earlier variables may be moved into a register before it is read.
OPAQUE long left_by_caller(long a, long b, long c, long d, long e, long f) {
    register long chain asm("r10"), count asm("rax"), kept asm("rbx");
    long digits = chain * 100 + count * 10 + kept;
    check_stack_pointer();
    return digits * 10 + a / b + c / d + e / f;
}

OPAQUE long leaf_left_by_caller(long a, long b, long c, long d, long e, long f) {
    register long chain asm("r10");
    long first = chain;
    return first * 10 + a / b + c / d + e / f;
}

long with_registers_set(long, long, long, long, long, long, void *callee);

// Only an asm inside a function can be written in both syntaxes.
OPAQUE void define_with_registers_set(void) {
    asm volatile(".pushsection .text.helper, \"ax\"\n"
                 "with_registers_set:\n"
                 "{push %%rbx; mov $5, %%r10d; mov $6, %%eax; mov $7, %%ebx\n"
                 "call *16(%%rsp); pop %%rbx"
                 "|push rbx; mov r10d, 5; mov eax, 6; mov ebx, 7\n"
                 "call qword ptr [rsp+16]; pop rbx}\n"
                 "ret\n"
                 ".popsection" ::);
}

OPAQUE static int step(int value) {
    _Bool is_less;
    int twice;
    asm goto("inc %0; mov {%0, %1|%1, %0}; add %1, %1; cmp {%3, %0|%0, %3}; jl %l[less]; jg %l6"
             : "+&r"(value), "=&r"(twice), "=@ccl"(is_less) : "r"(5) : : less, greater);
    return twice;
less:
    return 100 + value;
greater:
    return 200 + twice;
}

static void check_object_sizes(void) {
    char bytes[10], *unknown = HIDE(&bytes[0]);
    struct { char a[3], b[5], last[2]; } s[2];
    _Static_assert(__builtin_object_size(bytes + 2, 0) == 8, "");
    CHECK(__builtin_object_size(s[0].a, 0) == 20 && __builtin_object_size(s[0].a, 1) == 3);
    CHECK(__builtin_object_size(&s[1].b[1], 1) == 4 && __builtin_object_size(&s[1].b[1], 2) == 6);
    CHECK(__builtin_object_size("abc", 0) == 4 && __builtin_object_size(bytes + 11, 0) == 0);
    CHECK(__builtin_object_size(unknown, 0) == -1ul && __builtin_object_size(&unknown, 0) == 8);
}

OPAQUE __attribute__((optimize("-fwrapv"))) static int grows(int value) {
    return value + 1 > value;
}

int main(void) {
    check_stack_pointer();
    check_unset_registers();
    CHECK(with_registers_set(1, 1, 2, 2, 3, 3, left_by_caller) == 5673);
    CHECK(with_registers_set(1, 1, 2, 2, 3, 3, leaf_left_by_caller) == 53);
    check_object_sizes();
    CHECK(step(1) == 102 && step(4) == 10 && step(7) == 216);
    CHECK(!grows(HIDE(__INT_MAX__)));
    int length = HIDE(3);
    struct { int a[length]; char b; int c : 3; } varying;
    CHECK(sizeof varying == 16);
}
