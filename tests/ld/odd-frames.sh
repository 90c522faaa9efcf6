# Unwind records that were written by hand need not be a multiple of four bytes long.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

# relay NAME: a function that calls its argument, with a CIE of 22 bytes and an FDE of 19.
relay() {
    assemble "$1" ".globl $1" "$1: 0: push %rax" 'call *%rdi' 'pop %rax' ret '1:' \
        '.section .eh_frame,"a",@unwind' \
        '2: .long 3f - 2b - 4, 0' '.byte 1' '.asciz "zR"' '.byte 1, 0x78, 16, 1, 0x1b' \
        '.byte 0x0c, 7, 8, 0x90, 1' \
        '3: .long 4f - 3b - 4, 3b + 4 - 2b, 0b - ., 1b - 0b' '.byte 0, 0x0e, 16' '4:' \
        '.section .note.GNU-stack,""'
}
relay one
relay two
cat >main.cc <<'END'
extern "C" void one(void (*)()), two(void (*)());
int main() { try { one([] { two([] { throw 7; }); }); } catch (int status) { return status; } }
END
g++ -c main.cc
mini-ld -r one.o two.o -o both.o
for inputs in 'one.o two.o' both.o '-static one.o two.o'; do
    read -ra words <<<"$inputs"
    link_cxx "${words[@]}" main.o
    exits 7 ./a.out
done

assemble stub '.section .eh_frame,"a",@unwind' '.long 2' '.short 0'
refuses 'not a list of records' mini-ld -r stub.o
