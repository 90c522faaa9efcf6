# Each static object goes to the section that its contents and its attributes call for.

# section_of SOURCE [OPTION...]: where the object `v` lies, and its size.
section_of() {
    echo "$1" | mini-cc "${@:2}" -x c -c - -o object.o
    objdump -t object.o | awk '$NF == "v" { print $(NF - 2), $(NF - 1) + 0 }'
}

# An object without an initialiser has no pieces at all, and as the first of its file not even an
# array for them. Under clang's sanitiser, adding 0 to that null pointer is an error.
for level in -O0 -O2; do
    equal "$(section_of 'int v;' $level)" ".bss 4"
    equal "$(section_of 'int v[2] = {};' $level)" ".bss 8"
    equal "$(section_of 'struct {} v;' $level)" ".bss 0"
    equal "$(section_of 'const int v;' $level)" ".rodata 4"
    equal "$(section_of '_Thread_local int v;' $level)" ".tbss 4"
    equal "$(section_of '__attribute__((section("mine"))) int v;' $level)" "mine 4"
done
equal "$(section_of 'char v[4] = "";')" ".bss 4"
equal "$(section_of 'char v[4] = "\0a";')" ".data 4"
equal "$(section_of 'void *const v = (void *)&v;')" ".data.rel.ro 8"
equal "$(section_of 'void *const v = (void *)&v;' -fno-pic)" ".rodata 8"

# `retain` holds even just after something else in the same section.
cat >retain.c <<'END'
__attribute__((section(".mine"))) int dropped = 1;
__attribute__((section(".mine"), retain)) int kept = 2;
__attribute__((section(".ours"))) void dropped_code(void) {}
__attribute__((section(".ours"), retain)) void kept_code(void) {}
int main(void) { return 0; }
END
mini-cc -Wl,--gc-sections retain.c -o retain
nm retain >symbols
has symbols ' kept$' ' kept_code$'
lacks symbols dropped
