# Variables lie where gcc puts them, since handouts depend on it.
agree() {
    gcc -fno-stack-protector "$@" "$HERE/data/layout.c" -o theirs
    mini-cc "$@" "$HERE/data/layout.c" -o ours
}

for protection in -fno-stack-protector -fstack-protector -fstack-protector-strong; do
    agree -O0 $protection
    equal "$(./ours locals)" "$(./theirs locals)"
done
for level in -O0 -O1 -O2; do
    agree $level
    equal "$(./ours)" "$(./theirs)"
done

# Scalars that are never pointed to: those of the loop first, then as they are first assigned.
cat >order.c <<'END'
int check(char *input) {
    char name[10];
    int late, flag = 111, total = 222;
    late = 333;
    for (int i = 444; i < 999; i++)
        total += input[i];
    name[0] = 55;
    return total + flag + late + name[1];
}
END
mini-cc -S order.c
# shellcheck disable=SC2016
has order.s '\$222, -4\(%rbp' '\$444, -8\(%rbp' '\$111, -12\(%rbp' '\$333, -16\(%rbp' '\$55, -26\(%rbp' \
    '%rdi, -40\(%rbp'
