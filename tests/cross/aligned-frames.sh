# A frame that is both realigned and has a variable length array needs a third pointer. gdb must find
# its caller from every instruction, and its variables from a callee.
# shellcheck source=tests/cross/data/targets.sh
source "$HERE/data/targets.sh"
command -v gdb-multiarch >/dev/null || skip 'needs gdb-multiarch'

cat >frame.c <<'END'
volatile int sink;
__attribute__((noipa)) void use(void *a, void *b) { sink += a != b; }
__attribute__((noipa)) int work(int n) {
    _Alignas(64) int wide[2] = {11, 22};
    int row[n];
    row[0] = 33;
    use(wide, row);
    return wide[1] + row[0] + n;
}
int main(void) { return work(1) != 56; }
END
cat >commands <<'END'
target remote socket
tbreak *work
continue
up-silently
set $back = $pc
down-silently
while $pc != $back
    backtrace
    if $pc == use
        up-silently
        print wide
        print row
        down-silently
    end
    stepi
end
continue
END

check_target() {
    [[ $triple != i686-* ]] || return 0
    ours -O2 -g -static ../frame.c -o frame
    timeout 100 "$emulator" -g socket ./frame &
    while [[ ! -S socket ]] && kill -0 $!; do sleep 0.1; done
    gdb-multiarch -nx -batch -x ../commands frame >out 2>&1
    wait $!
    has out '= \{11, 22\}$' '= \{33\}$' '^#2 .* main \(\)'
    equal "$(grep -c '^#[12] .* main ()' out)" "$(grep -c '^#0 ' out)"
    lacks out '\?\?' 'Cannot access' 'Backtrace stopped'
}
for_each_target check_target
