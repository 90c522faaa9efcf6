# Sourced by every case. The inputs come from GNU's compilers and assembler, so that a failure here
# is the linker's.
mkdir tools
ln -s "$BUILD/bin/mini-ld" tools/ld
tools=$PWD/tools/

link_c() { gcc -B"$tools" "$@"; }
link_cxx() { g++ -B"$tools" "$@"; }

# compile NAME SOURCE [OPTION...]: writes NAME.c and makes NAME.o.
compile() {
    printf '%s\n' "$2" >"$1.c"
    gcc -c "$1.c" "${@:3}"
}

# assemble NAME LINE...: writes NAME.s and makes NAME.o.
assemble() {
    printf '%s\n' "${@:2}" >"$1.s"
    as "$1.s" -o "$1.o"
}

# exiting NAME STATUS: an object whose _start exits with that operand.
exiting() {
    assemble "$1" '.globl _start' "_start: mov $2, %edi" 'mov $60, %eax' syscall
}

# address FILE SYMBOL: in hexadecimal, as 0x1234.
address() {
    local digits
    digits=$(nm "$1" | awk -v name="$2" '$3 == name { print $1 }')
    [[ $digits ]] || fail "$1 does not define $2"
    printf '%#x' "0x$digits"
}

# sound FILE: readelf finds nothing to warn of.
sound() {
    readelf -aW "$1" >readelf.txt 2>readelf.errors
    lacks readelf.errors .
}

# has_values FILE SYMBOL=VALUE...: with each value as `address` gives it.
has_values() {
    local pair
    for pair in "${@:2}"; do
        equal "${pair%=*}=$(address "$1" "${pair%=*}")" "$pair"
    done
}

# bytes_of FILE SECTION: a loaded section, in hexadecimal.
bytes_of() {
    objcopy -O binary -j "$2" "$1" bytes.bin
    od -An -v -tx1 bytes.bin | tr -d ' \n'
}

# loaded_names FILE: the sections in memory, in order, on one line.
loaded_names() {
    objdump -hw "$1" | awk '/ALLOC/ { printf "%s%s", gap, $2; gap = " " }'
}

# needs_i386: skips the case unless gcc can build 32-bit programs, and this system can run them.
needs_i386() {
    echo 'int main(void) {}' | gcc -m32 -static -x c - -o probe 2>probe.errors ||
        skip 'needs libc6-dev-i386 and gcc-multilib'
    ./probe || skip 'needs a kernel that runs 32-bit programs'
}

# assemble_32 NAME LINE...
assemble_32() {
    printf '%s\n' "${@:2}" '.section .note.GNU-stack' >"$1.s"
    as --32 "$1.s" -o "$1.o"
}
