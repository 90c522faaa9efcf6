# What older handouts, and those written on a Mac, ask of the assembler.
mkdir 'my files'
printf '// Three times.\r\nint triple(int n)\r\n{\r\n    int sum = 0;\r\n' >'my files/t.c'
printf '    for (int i = 0; i < 3; i++)\n        sum += n;\n    return sum;\n}' >>'my files/t.c'
gcc -g -S 'my files/t.c'
lines_of_c() { "$@" t.s -o t.o | grep -F '****' | sed 's/\r//; s/\.\.\.$//' | uniq; }
same_output lines_of_c mini-as -adhln --versus lines_of_c as -adhln
mini-cc -g -c -Wa,-adhln 'my files/t.c' >listing
has listing '^   7:my files/t.c  \*\*\*\*     return sum;$'
lacks listing '\.debug_info'
mini-as -al t.s -o t.o >listing
lacks listing 'return sum'
rm 'my files/t.c'
mini-as -ahl t.s -o t.o >listing
has listing 'ret$'

printf '.globl _start\n_start:\n    nop\n    ret\n' >old.s
mini-as --gstabs old.s -o old.o
equal "$(addr2line -s -e old.o 1)" old.s:4

echo 'int main(void) { return 0; }' | clang -target x86_64-apple-macos11 -S -x c - -o mac.s
printf '_main: ret\n.zerofill __DATA,__bss,_x,4\n.cstring\n' >typed.s
for file in mac.s typed.s; do
    refuses 'this is assembly for macOS' mini-as $file -o mac.o
    equal "$(grep -c error: stderr)" 1
done
absent mac.o
printf '.globl _main\n_main: jmp _getchar\n' >plain.s
refuses "macOS puts an underscore .* write 'getchar'" mini-cc plain.s
