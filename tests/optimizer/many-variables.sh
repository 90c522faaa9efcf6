# Variables that would need too many phis stay in memory, and keep their values there.
each() {
    local i
    for ((i = 0; i < 300; i++)); do echo "${1//\#/$i}"; done
}
cat >fail.c <<END
__attribute__((noinline)) int take(int index, int last) { return index <= last ? index + 1 : 0; }
int sum_taken(int last) {
    int sum = 0;
    $(each 'int a# = 0;')
    $(each 'if (!(a# = take(#, last))) goto fail;')
fail:
    $(each 'sum += a#;')
    return sum;
}
int main(void) {
    for (int last = 0; last < 300; last++)
        if (sum_taken(last) != (last + 1) * (last + 2) / 2)
            return 1;
}
END
for level in -O1 -O2 -Os; do
    mini-cc "$level" fail.c -o fail
    ./fail
done
