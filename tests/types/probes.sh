# Build systems declare a name with any type to see whether it links. That must never draw a word.
echo 'double mine(int x) { return x; }' >mine.c
mini-cc -c mine.c
mini-ar rcs libmine.a mine.o

probe() {
    echo "$2" >"$1"
    mini-cc -w -Wl,--fatal-warnings "$1" libmine.a 2>stderr
    lacks stderr .
}

for name in strlen mine; do
    probe any.c "char $name(); int main() { return $name(); }"
    probe any.c "char $name(void); int main(int c, char **v) { $name(); return c > 1000 ? **v : 0; }"
done
probe conftest.c 'extern int optarg[]; int *p; int main() { p = optarg; }'
probe CheckVariableExists.c 'extern int environ; int main() { int *p = &environ; return *p; }'

# In a real program it is a mistake.
echo 'char mine(); int other; int main() { return mine(); }' >real.c
refuses 'mismatched types' mini-cc -Wl,--fatal-warnings real.c libmine.a
