# All 16 ways of taking each stage from mini or from GNU build a working program.
stages=(cpp cc1 as ld)
theirs=("$(command -v cpp)" "$(gcc -print-prog-name=cc1)" "$(command -v as)" "$(command -v ld)")
for choice in {0..15}; do
    mkdir "gnu$choice"
    for i in 0 1 2 3; do
        if ((choice >> i & 1)); then ln -s "${theirs[i]}" "gnu$choice/${stages[i]}"; fi
    done
    mini-cc -v -B "gnu$choice" "$HERE"/data/project/*.c -lm -o program 2>commands
    equal "$(./program)" 'hello 6 1'
    equal "$(awk '/^ gnu/ { print $1 }' commands | sort -u | wc -l)" "$(find "gnu$choice" -type l | wc -l)"
    rm program
done
