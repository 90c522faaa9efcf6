# IR is used only in an object that is as the assembler wrote it, and only by the build that made it.
echo 'int value(void); int main(void) { return value(); }' >main.c
echo 'int value(void) { return 1; } int spare(void) { return 2; }' >value.c
mini-cc -O2 -g -flto -c -save-temps main.c value.c

# linked STATUS OBJECT...: the program ends so, and has the objects' ordinary code.
linked() {
    mini-cc -flto main.o "${@:2}" -o program
    exits "$1" ./program
    mini-nm program >symbols
    has symbols ' [TW] value$'
}
mini-cc -flto main.o value.o -o program
mini-nm program >symbols
lacks symbols ' value$'

for prefix in mini- ""; do
    ${prefix}objcopy --redefine-sym value=old --redefine-sym spare=value value.o edited.o
    linked 2 edited.o
    ${prefix}strip -g value.o -o stripped.o
    linked 1 stripped.o
    echo 'int more(void) { return 3; }' | mini-cc -O2 -flto -c -x c - -o more.o
    ${prefix}ld -r value.o more.o -o joined.o
    linked 1 joined.o
    has symbols ' more$'
done
mini-cc -flto -r value.o -o joined.o
linked 1 joined.o

# Assembly that has passed through the user's hands, or that needs their options.
sed 's/1, %eax/5, %eax/' value.s >changed.s
mini-cc -flto -c changed.s
linked 5 changed.o
mini-cc -O2 -flto -Wa,-L -c value.c -o options.o
linked 1 options.o

python3 "$HERE/data/edit_ir.py" value.o version.o version
linked 1 version.o
python3 "$HERE/data/edit_ir.py" value.o build.o sealed 0
linked 1 build.o

for how in magic size contents; do
    python3 "$HERE/data/edit_ir.py" value.o damaged.o $how
    refuses 'damaged.o has a damaged section .mini.ir' mini-cc -flto main.o damaged.o
    mini-cc main.o damaged.o
done

# The compiler does not count on the linker's checksum.
mini-cc -flto -save-temps main.o value.o -o program
head -c -40 program.lto.survey >short.survey
refuses 'not a survey' mini-cc1 -flto-link=1 short.survey -o units
refuses 'not a survey' mini-cc1 -flto-link=1 main.c -o units
python3 - <<'EOF2'
import re
survey = open("program.lto.survey", "rb").read()
size = int(re.search(rb"object \d+ (\d+) value.o", survey)[1])
for cut in range(1, size - 12, 13):
    open(f"cut{cut}.survey", "wb").write(survey.replace(b" %d value.o" % size, b" %d value.o" % (size - cut)))
EOF2
for survey in cut*.survey; do
    refuses 'the IR in value.o is damaged' mini-cc1 -flto-link=1 "$survey" -o units
done
