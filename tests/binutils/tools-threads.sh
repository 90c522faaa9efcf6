# The members of a large archive are shared among threads. What is written and said, and in which
# order, is the same as with one thread, which is all that a tool takes under `make -j`.
as -o member.o <<'END'
        .globl _Z5countv, _ZN5shape4areaEv
_Z5countv:
_ZN5shape4areaEv:
        .quad _Z7missingi
        .section .debug_str
        .fill 8000, 1, 'x'
END
as -o no-symbols.o </dev/null
echo text >note.txt
{ cat member.o && echo signature; } >signed.o
head -c 1000 member.o >cut.o
members=()
for i in {1..150}; do
    members+=(member.o)
    ((i % 50)) || members+=(no-symbols.o note.txt signed.o)
done
ar qcS sound.a "${members[@]}"
ar qcS damaged.a cut.o "${members[@]}" cut.o

# both COMMAND...: runs it each way. It may write the file `out`.
both() {
    for flags in -j2 ''; do
        rm -f out
        MAKEFLAGS=$flags "$@" >"said$flags" 2>&1 || echo "status $?" >>"said$flags"
        [[ ! -f out ]] || cksum out >>"said$flags"
    done
    cmp said-j2 said
}

both mini-nm -C sound.a
equal "$(grep -c 'T shape::area()' said)" 153
equal "$(grep -c 'note.txt) is' said)" 3
both mini-nm -C damaged.a
has said 'status 1'
both mini-strip -gv sound.a -o out
equal "$(grep -c 'belong to no section' said)" 3
both mini-objcopy --compress-debug-sections sound.a out
ar x out member.o
readelf -t member.o >listing
has listing ZLIB
both mini-strip -g damaged.a -o out
equal "$(grep -c 'error.*cut.o' said)" 2
absent out
