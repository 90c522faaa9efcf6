# gdb shows a variable rightly or as optimised out. -Og keeps them all.
cat >main.c <<'END'
__attribute__((noinline)) void stop(int *kept) { __asm__ volatile("" : : "r"(kept) : "memory"); }
int main(int count, char **words) {
    int kept = 7, promoted = count + 40, unread[4];
    unread[count] = 5;
    stop(&kept);
    return promoted == 0;
}
END
show() {
    mini-cc -g "$1" main.c
    gdb -batch -nx -ex 'break stop' -ex run -ex up -ex 'info locals' ./a.out >out 2>&1
}
show -O2
has out "^kept = 7$" "^promoted = 41$" "^unread = <optimized out>$"
show -Og
has out "^kept = 7$" "^promoted = 41$" "^unread = \{-?[0-9]+, 5, "
