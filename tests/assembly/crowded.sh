# The global allocator stays right beyond the bounds on its work: with more long lives than it will
# trace, and with loops nested more deeply than it tells apart.
python3 - >crowded.c <<'END'
count, depth = 800, 40
print("int printf(const char *, ...);")
print("__attribute__((noinline)) int flip(int x) { static volatile int turn; return x ^ turn++; }")
print("unsigned wide(void) { unsigned sum = 0;")
print("".join(f"int a{i} = flip({3 * i});" for i in range(count)))
print("for (int turn = 0; turn < 3; turn++) {")
print("".join(f"if (flip({i // 3}) & 1) sum = sum * 3 + flip(a{i}++);" for i in range(count)))
print("} return sum; }")
print("unsigned deep(int n) { unsigned sum = 0;")
print("".join(f"for (int i{i} = 0; i{i} < n + {int(i % 8 == 0)}; sum += flip(i{i}++))" for i in range(depth)))
print("sum = sum * 5" + "".join(f" + i{i}" for i in range(depth)) + "; return sum; }")
print('int main(void) { unsigned first = wide(); printf("%u %u\\n", first, deep(flip(0) != 0)); }')
END
gcc crowded.c -o reference
mini-cc -O2 crowded.c -o crowded
same_output ./crowded --versus ./reference
