# Turning the check off or making it fatal, and how the section fares with other tools.
printf 'extern int rate;\nint main(void) { return !rate; }\n' >main.c
echo 'double rate = 5;' >rate.c
mini-cc -c main.c rate.c

warns() {
    "$@" 2>stderr
    has stderr '^main.c:1: warning: mismatched' '^rate.c:1: note'
}

silent() {
    "$@" 2>stderr
    lacks stderr .
}

refuses 'warnings are errors' mini-cc main.o rate.o -Wl,--fatal-warnings
absent a.out
warns mini-cc -O2 main.c rate.c
warns mini-cc -masm=intel main.c rate.c
warns mini-cc main.o rate.o -Wl,--threads=3
silent mini-cc main.o rate.o -Wl,--no-check-types
silent mini-cc main.o rate.o -fno-check-types
silent mini-cc main.o rate.o -fno-check-types -fuse-ld=bfd
mini-cc -fno-check-types -S main.c
lacks main.s mini.types

gcc -c rate.c -o foreign.o
silent mini-cc main.o foreign.o
mini-cc -S main.c
clang -c main.s -o llvm-assembled.o
silent mini-cc llvm-assembled.o rate.o
as main.s -o gnu-assembled.o
warns mini-cc gnu-assembled.o rate.o
mini-ar rcs librate.a rate.o
warns mini-cc main.o librate.a

for linker in mini-ld ld; do
    silent "$linker" -r main.o rate.o -o both.o
    warns mini-cc both.o
done

# No program keeps the section.
for command in mini-cc gcc; do
    "$command" main.o rate.o 2>stderr
    lacks a.out 'mini.types'
done

# A record whose symbol was renamed no longer speaks for the name.
objcopy --redefine-sym rate=other main.o
echo 'int other;' >other.c
silent mini-cc main.o other.c rate.o
