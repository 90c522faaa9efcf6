# Relocations that are new, rare, or impossible to apply.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

# poke FILE OFFSET BYTES
poke() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# retype FILE NUMBER: changes the type of the first relocation, for assemblers that have no APX.
retype() {
    local table
    table=$(readelf -r "$1" | sed -nE 's/.*rela.text. at offset (\w+).*/\1/p')
    poke "$1" $((table + 8)) "$(printf '\\x%x' "$2")"
}

compile main 'int plain = 5; __thread int own = 6; int get(void); int main(void) { return get(); }'
for type in 43 46 49; do
    assemble get '.globl get' 'get: mov plain@GOTPCREL(%rip), %rax' 'mov (%rax), %eax' ret
    retype get.o $type
    link_c main.o get.o
    exits 5 ./a.out
    assemble get '.globl get' 'get: mov own@GOTTPOFF(%rip), %rax' 'mov %fs:(%rax), %eax' ret
    retype get.o $((type + 1))
    link_c main.o get.o
    exits 6 ./a.out
    has <(objdump -d --disassemble=get a.out) 'mov .*%rip' # the prefix was left alone
    assemble get '.globl get' 'get: lea own@TLSDESC(%rip), %rax' 'call *own@TLSCALL(%rax)' \
        'mov %fs:(%rax), %eax' ret
    retype get.o $((type + 2))
    link_c -static main.o get.o
    exits 6 ./a.out
done

# The large model's calls of __tls_get_addr, which a static program does not have.
compile far '__thread int far = 30;' -fPIC
link_c -shared far.o -o libfar.so
compile large 'extern __thread int own, far; static __thread int a = 1, b = 2;
int get(void) { return own + far + a++ + b++; }' -O2 -fPIC -mcmodel=large
for rest in './libfar.so' '-static far.o'; do
    read -ra words <<<"$rest"
    link_c main.o large.o "${words[@]}"
    exits 39 ./a.out
done

assemble get '.globl get' 'get: mov far@DTPOFF(%rax), %eax'
refuses "DTPOFF32 takes 'far' to be in this module" link_c main.o get.o ./libfar.so
refuses "DTPOFF32 takes 'far' to be in this module" link_c -shared get.o
assemble size '.data' '.quad elsewhere@SIZE'
refuses "size of 'elsewhere'" link_c -shared size.o

# A missing weak symbol is null, or the link fails.
assemble get '.globl get' '.weak hook' 'get: lea hook(%rip), %rax' ret
refuses "missing weak symbol 'hook'" link_c -pie main.o get.o
link_c -no-pie main.o get.o
./a.out
assemble get '.globl get' '.weak hook' '.hidden hook' 'get: xor %eax, %eax' ret \
    '.byte 0xe8' '.long hook - . - 4' 'jz hook' 'call hook'
link_c -pie main.o get.o
compile guarded 'extern __thread int depth __attribute__((weak, tls_model("local-exec")));
extern int flag __attribute__((weak)); int get(void) { return &flag ? depth : 3; }'
link_c main.o guarded.o
exits 3 ./a.out

# A section of unknown type may be a table that matters.
for type in 0x40000014 0x20 0x70000009; do
    assemble odd ".section .odd,\"\",@$type" '.byte 0'
    refuses 'odd.o has the section .odd, which .*(CREL|unknown type)' mini-ld -r odd.o
done
assemble odd '.section .odd,"",@0x6fff4c09' '.byte 0' '.section .mine,"",@0x80000001' '.byte 0'
mini-ld -r odd.o

# Tables for stack traces are left out, and keep nothing alive.
assemble traced '.section .text.f,"axG",@progbits,f,comdat' '.Lf: ret' \
    '.section .sframe,"a",@progbits' '.long .Lf - .'
for product in -shared -r; do
    mini-ld $product traced.o traced.o
    lacks <(readelf -SW a.out) sframe
done

# Debug information for the large model may hold a symbol's distance from the GOT.
# shellcheck disable=SC2016
assemble distant '.globl _start' '_start: movabs $word@GOTOFF, %rax' .data 'word: .quad 0' \
    '.section .debug_info' '.quad word@GOTOFF'
mini-ld -pie distant.o
objcopy --dump-section .text=text --dump-section .debug_info=info a.out copy
equal "$(od -An -tx8 info)" "$(od -An -tx8 -j2 text)"
assemble distant '.globl _start' '_start: ret' .data 'word: .quad 0' '.section .debug_info' '.quad word@GOTOFF'
mini-ld distant.o
