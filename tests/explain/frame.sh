# --frame draws a function's frame, whoever compiled it.
cp "$HERE/data/frames.c" .

for compiler in mini-cc gcc; do
    for level in -O0 -O2; do
        $compiler -g $level -fstack-protector-strong frames.c -o program
        python3 -B "$HERE/check_frames.py" ./program
    done
done

frame() { mini-explain "${@:2}" --frame "$1" >out; }
frame many -fstack-protector-strong frames.c
has out '^The stack frame of many \(frames\.c:15\)$' '^ +8\(%rbp\) \| return address +\| +8$' \
    '\| saved %rbp +\| +8  <- %rbp$' '\| +\+1 padding +\| +7$' '^ +int count: static' \
    'leaq -[0-9]+\(%rbp\), %r.. +takes the address of buffer$' 'writes canary$' 'reads canary$'
frame main frames.c
equal "$(grep -c 'writes outgoing argument' out)" 2
frame declarators frames.c
has out '\| const char \*const words\[2\] ' '\| int \(\*row\)\[3\] ' '\| int \(\*function\)\(void\) ' \
    '\| int grid\[2\]\[3\] +\| +24'
frame sized frames.c
has out 'takes at least' '\| variable-length arrays and alloca +\| +\?'
frame aligned frames.c
has out '\| gap to align the stack' '\| char line\[64\] +\| +64'
frame leaf -O2 frames.c
has out 'in the red zone' '^ +-[0-9]+\(%rsp\) \| volatile int kept' '^ +int x: .*in %rdi'

# Declarations are shown as they were written, and bit-fields at their bytes in either form.
cat >written.c <<'END'
struct Bits { unsigned low : 3, next : 7; char whole; long wide : 40; };
struct Five { long words[5]; };
void take(struct Five five, long double wide) {}
int main(void) {
    char *const volatile fixed = 0;
    const volatile int *restrict only = 0;
    int (*print)(const char *const, void (*)(int), ...) = 0, (*old)() = 0, größe = 0, none[0];
    struct Bits bits = {0};
    struct Five five = {0};
    take(five, 1);
}
END
for compiler in 'gcc -gdwarf-4' 'gcc -gdwarf-5' 'mini-cc -g'; do
    $compiler written.c -o program
    frame main program
    has out '\| char \*const volatile fixed ' '\| const volatile int \*restrict only ' \
        '\| int \(\*print\)\(const char \*(const)?, void \(\*\)\(int\), \.\.\.\) ' '\| int \(\*old\)\(\) ' \
        '\+0 unsigned int next : 7 +\| +2$' '\+3 long( int)? wide : 40 +\| +5$' 'none\[0\]: on the stack'
    equal "$(sed 's/größe/grose/' out | awk -F'|' 'NF == 3 { print length($2) }' | sort -u | wc -l)" 1
done
has out 'fstpt 0x30\(%rsp\) +writes outgoing argument'

# The area where a variadic function saves its registers is not padding.
gcc -g frames.c -o program
frame first program
has out '\| unnamed +\| +176'

# What an instruction uses is never padding, even if it is wider than the variable.
cat >wide.c <<'END'
int wide(void) {
    char high;
    int low;
    __asm__("movq $0, %0" : "=m"(low));
    return low + (high = 1);
}
int main(void) { return 0; }
END
frame wide wide.c
lacks out 'writes padding'

# Less is known without debugging information, and without an unwinding table.
mini-cc -O2 -fno-asynchronous-unwind-tables frames.c -o program
frame many program
has out 'No debugging information' '\| saved %rbx' '\| unnamed' 'call 0x[0-9a-f]+ <fprintf@plt>'

# The picture is the same when the variables are described in a .dwo file.
for compiler in mini-cc gcc; do
    for flags in '-O0 -gdwarf-5' '-O0 -gdwarf-4' '-O2 -gdwarf-5 -gz' '-O2 -gdwarf-4'; do
        read -ra words <<<"$flags"
        $compiler "${words[@]}" frames.c -o whole
        $compiler "${words[@]}" -gsplit-dwarf frames.c -o split
        frame many whole
        diff out <(mini-explain split --frame many)
    done
done
mini-explain split -o split.html
rm ./*.dwo
frame many split
has out 'No debugging information' '\| return address'

# Namesakes are both drawn.
echo 'static int ignore(int x) { return x; } int other(void) { return ignore(1); }' >other.c
frame ignore frames.c other.c
equal "$(grep -c '^The stack frame of ignore' out)" 2

refuses "no code of a function 'printf'" mini-explain frames.c --frame printf
refuses 'need a program' mini-explain --pid $$ --frame main
