# Every way in which a tool writes a file. Each command writes more than 8 KiB to out/file.
python3 - <<'END'
with open("big.c", "w") as file:
    for i in range(400):
        print(f"int a_function_with_a_long_name_{i}(int x) {{ return x + {i}; }}", file=file)
    print("int main(void) { return 0; }", file=file)
END
mini-cc -save-temps -c -ffunction-sections big.c
mini-ar rcS unindexed.a big.o
mini-cc big.o -o program

# Each row is the input, then the command.
makers=(
    "big.c mini-cpp big.c -o out/file"
    "big.i mini-cc1 big.i -o out/file"
    "big.s mini-as big.s -o out/file"
    "big.s mini-as big.s -o listed.o -al=out/file"
    "big.o mini-ld -e main big.o -o out/file"
    "big.o mini-ld -r big.o -o out/file"
    "big.o mini-ld -e main big.o -o mapped -Map=out/file"
    "big.o mini-cc big.o -o out/file"
    "big.s mini-cc -c big.s -o out/file"
    "program mini-strip program -o out/file"
    "big.o mini-objcopy big.o out/file"
    "program mini-objcopy -O binary program out/file"
)
# Each row is what out/file is a copy of, then a command that edits it.
editors=(
    "program mini-strip out/file"
    "big.o mini-objcopy --prefix-symbols=x out/file"
    "unindexed.a mini-ar r out/file big.c"
    "unindexed.a mini-ranlib out/file"
)

# for_each FUNCTION ROW...: calls FUNCTION FILE COMMAND... with the folder out empty.
for_each() {
    local row words
    for row in "${@:2}"; do
        mkdir -p out
        find out -mindepth 1 -delete
        read -ra words <<<"$row"
        echo "$1: $row"
        "$1" "${words[@]}"
    done
}

for_each_writer() {
    for_each "$1" "${makers[@]}" "${editors[@]}"
}

# untouched ORIGINAL: out/file is still a copy of it, and nothing was left beside it.
untouched() {
    cmp "$1" out/file || fail "out/file has changed"
    equal "$(ls -A out)" file
}
