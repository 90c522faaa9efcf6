# Long chains and large tables need no deep recursion, and give the right answers.
python3 - >large.c <<'END'
n = 20000
print("int sum(int x) { return x" + " + x" * n + "; }")
print("int all(int x) { return x" + " && x" * n + "; }")
print("int last(int x) { return x++" + ", x++" * n + "; }")
print("int chain(int x) {" + " else ".join(f"if (x == {i}) return {i + 1};" for i in range(n)) + "return 0; }")
print("int pick(int x) { switch (x) {" + "".join(f"case {3 * i}: return {i};" for i in range(n)) + "} return -1; }")
print("int cleaned; void clean(int *v) { cleaned++; }")
print("int leave(int x) {" + "".join(f"int v{i} __attribute__((cleanup(clean))); if (x == {i}) return {i};" for i in range(3000)) + "return -1; }")
print("const short range[1 << 20] = {[1 ... (1 << 20) - 2] = -2};")
print(f"""int main(void) {{
    return !(sum(1) == {n + 1} && all(1) && !all(0) && last(0) == {n} && chain({n - 1}) == {n} &&
             pick(300) == 100 && pick(301) == -1 && leave(99) == 99 && cleaned == 100 &&
             !range[0] && range[4] == -2 && range[(1 << 20) - 2] == -2 && !range[(1 << 20) - 1]);
}}""")
END
mini-cc large.c -o large
./large
