# The tools that read behave in a pipeline, and on a terminal.
gcc -g -c "$HERE/data/kinds.c"
ar rc library.a kinds.o
mini-nm - <kinds.o >listing
has listing ' T main$'
mini-size - <kinds.o >listing
has listing '[0-9]\s-$'
equal "$(mini-ar t - <library.a)" kinds.o
equal "$(mini-addr2line -e - -j .text -s 0 <kinds.o)" kinds.c:16
echo '-j -u kinds.o' >arguments
equal "$(mini-nm @arguments | tail -1)" printf

for tool in nm size strings; do
    refuses 'cannot write standard output' "mini-$tool" kinds.o >/dev/full
done
seq -f 'name_%06g: ret' 20000 | as -o many.o
mini-nm many.o 2>stderr | head -1 >listing || true
has listing name_000001
equal "$(cat stderr)" ""

mini-objcopy --redefine-sym $'main=\e[2Jbad\xc2\x9bé' kinds.o
mini-nm kinds.o >listing
has listing $'\e\\[2Jbad'
python3 -c 'import pty; pty.spawn(["mini-nm", "kinds.o"])' </dev/null >listing
has listing '\^\[\[2Jbad<c2><9b>é'
