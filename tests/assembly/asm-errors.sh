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
refused 'none above it' '__asm__ volatile("" : : "u"(x * 1.0L));'
refused 'another operand' '__asm__ volatile("" : "=&a"(x) : "a"(x));'
refused 'another operand' '__asm__ volatile("" : "=r"(x) : "0"(x), "0"(x + 1));'
refused 'another operand' '__asm__ volatile("" : "=a"(x), "=a"(x));'
refused 'constants that "I" allows' '__asm__ volatile("" : : "I"(32));'
refused 'constants that "N" allows' '__asm__ volatile("" : : "N"(-1));'
refused 'constants that "n" allows' '__asm__ volatile("" : : "n"(f));'
refused 'constants that "s" allows' '__asm__ volatile("" : : "s"(1));'
refused 'must tie an input' '__asm__ volatile("" : "=r"(x) : "r1"(x));'
refused 'not a flag output' '__asm__ volatile("" : "=@ccq"(x));'
refused 'must be an integer' 'double y; __asm__ volatile("" : "=@ccz"(y));'
refused 'not an lvalue' '__asm__ volatile("" : "=r"((int)x));'
refused "no register '52'" '__asm__ volatile("" : : : "52");'
refused "no register 'st.8.'" '__asm__ volatile("" : : : "st(8)");'
refused "modifier '%a'" '__asm__ volatile("%a0" : : "r"((char)x));'
