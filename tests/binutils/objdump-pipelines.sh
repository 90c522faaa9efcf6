# objdump and readelf behave in a pipeline, and on a terminal.
gcc -g -c "$HERE/data/kinds.c"
seq -f 'name_%06g: ret' 20000 | as -o many.o
objcopy --redefine-sym $'main=\e[2Jbad' --rename-section $'.data=\e[2Jdata' kinds.o hostile.o
for tool in 'objdump -xd' 'readelf -aW -p .strtab'; do
    read -ra command <<<"mini-$tool"
    "${command[@]}" - <kinds.o >listing
    has listing ' main$'
    refuses 'cannot write standard output' "${command[@]}" kinds.o >/dev/full
    "${command[@]}" many.o 2>stderr | head -2 >listing || true
    has listing 'ELF Header|file format'
    equal "$(cat stderr)" ""
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "${command[@]}" hostile.o </dev/null >listing
    has listing '\^\[\[2Jbad' '\^\[\[2Jdata'
    lacks listing $'\e'
done
