# gdb shows a variable rightly or as optimised out. -Og keeps its arrays.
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

# At -Og variables are in registers, as in a textbook's listings.
cat >textbook.c <<'END'
struct point { int x, y; };
long scale(long x, long y) { long sum = x + 4 * y; return sum - 1; }
long factorial(long n) { long result = 1; if (n > 1) result = n * factorial(n - 1); return result; }
int area(struct point corner) { return corner.x * corner.y; }
END
mini-cc -Og -S textbook.c
lacks textbook.s '\(%r[sb]p\)'
