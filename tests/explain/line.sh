# --line shows one line at every stage.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

for level in -O0 -O2; do
    mini-explain $level "${SHAPES[@]}" --keep kept --line main.c:13 --line=main.c:14 \
        --line diagonal.c:5 >out
    check_text journey out kept
    has out '^ +[0-9]+  call scale' 'relocation +R_X86_64_PLT32 scale - 4$' \
        'definition +scale at .* in libshapes\.a\(scale\.o\)$' 'definition +printf from libc\.so\.6$' \
        '\.string "total %d' 'definition +calls at .* in main\.o$'
done
absent build.html a.out main.o main.i
equal "$(ls -A "$TMPDIR")" ''

line() { mini-explain "${SHAPES[@]}" --line "$1" >out; }
line main.c:12
has out 'total \+= \(\(sides\[i\]\) \* \(sides\[i\]\)\);' 'put sides|sides is local'
line main.c:7
has out ' 03 00 00 00 ' ' 05 00 00 00 '
line main.c:1
has out '\([0-9]+ lines from /usr/include/stdio\.h\)' 'no code or data'
line "$PWD/shapes.h:5"
has out '^Preprocessed: main\.i' '^Preprocessed: diagonal\.i'

# Assembly is its own source, and a constant that the linker pools is still found.
cat >start.S <<'EOF'
#define TEXT "pooled"
    .section .rodata.str1.1, "aMS", @progbits, 1
.Lother: .string "other"
.Ltext: .string TEXT
    .text
    .globl main
main: leaq .Ltext(%rip), %rdi; jmp puts
    .section .note.GNU-stack, "", @progbits
EOF
mini-explain start.S --keep kept --line start.S:7 --line start.S:4 >out
has out '^ +\.text\+0x7 +e9 \[00 00 00 00\]' '^ +0x[0-9a-f]+ +70 6f 6f 6c 65 64 00 +\.Ltext'
address=$(sed -En 's/^ +(0x[0-9a-f]+) +70 6f .*/\1/p' out)
has out "S \+ A - P = $address - 4"

# Files as they are really saved.
mkdir "my 'own' folder"
printf '\xef\xbb\xbfint main(void) {\r\n    return 42; // \xe9 \x1b\r\n}' >"my 'own' folder/a b.c"
mini-explain "my 'own' folder/a b.c" --line 'a b.c:2' -o page.html >out
has out '^Object: a b\.o$' 'b8 2a 00 00 00'
has page.html '"lines":\["int main\(void\) \{","    return 42; // \\u00e9 \\u001b","\}"\]'

# After a #line that names a lost file, the other stages are still joined.
printf '#line 50 "lost.y"\nint main(void) { return 0; }\n' >generated.c
mini-explain generated.c -o page.html
has page.html '"text":"int main[^}]*\}","origin":"1:50"' '"kind":"bytes","origin":"1:50"'

# Two sources of one name.
mkdir other
echo 'int other(void) { return 7; }' >other/main.c
mini-explain "${SHAPES[@]}" other/main.c --line other/main.c:1 >out
has out '^Object: main-2\.o$' 'b8 07 00 00 00'

# A header on the command line is checked, and is no part of the file after it.
mini-explain shapes.h "${SHAPES[@]}" -o page.html 2>stderr
has page.html '"units":\[\{"path":"main\.c"'

# The page holds the first 32 bytes of a statement, and the first 4 MiB of a file.
printf '.data\n.fill 5 << 20, 1, 0xab\n' >large.s
mini-explain -shared large.s -o page.html 2>stderr
has page.html '"size":5242880,"before":"(ab){32}"'
equal "$(grep -ao '"bytes":"[0-9a-f]*"' page.html | awk -F\" '{ print length($4) / 2 }' | uniq)" $((4 << 20))
