# What an asm statement asks for and cannot have is an error at its line.
refused() {
    printf 'void f(long x) {\n%s\n}\n' "$2" >asm.c
    for level in -O0 -O2; do
        refuses "asm.c:2:.*$1" mini-cc $level -S asm.c
        absent asm.s
    done
}

refused 'must be a constant' '__asm__ volatile("" : : "i"(x));'
refused 'another operand' '__asm__ volatile("" : : "a"(x), "a"(x + 1));'
refused 'clobbers' '__asm__ volatile("" : : "a"(x) : "rax");'
refused 'more registers' '__asm__ volatile("" : : "Q"(x), "Q"(x+1), "Q"(x+2), "Q"(x+3), "Q"(x+4));'
refused "modifier '%j'" '__asm__ volatile("%j0" : : "r"(x));'
refused 'another operand' '__asm__ volatile("" : "+a"(x) : "a"(x + 1));'
refused 'does not fit any register' 'register long y __asm__("st") = x; __asm__ volatile("" : : "r"(y));'
refused 'does not fit any register' 'register long double y __asm__("rbx") = x; __asm__ volatile("" : : "t"(y));'
refused 'none above it' '__asm__ volatile("" : : "u"(x * 1.0L));'
