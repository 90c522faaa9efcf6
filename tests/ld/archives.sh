# Archives give up what is wanted when they are reached, in the order that GNU ld takes it.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

python3 - <<'END'
import random
generator = random.Random(4)
for i in range(40):
    with open(f"m{i:02}.s", "w") as file:
        file.write(f".globl f{i}\n.weak w{i % 7}\nf{i}: w{i % 7}: ret\n")
        for _ in range(2):
            file.write(f"call f{generator.randrange(40)}\n")
END
for source in m*.s; do as "$source" -o "${source%.s}.o"; done
assemble start '.globl _start' '_start: call f39' 'call f20' 'call w3'
ar rcs libeven.a m?[02468].o
ar rcs libodd.a m?[13579].o
arguments=(start.o -L. --start-group -leven -lodd --end-group)
mini-ld "${arguments[@]}" -o ours
ld "${arguments[@]}" -o theirs
order() { nm -n "$1" | grep -o ' [fw][0-9]*$'; }
same_output order ours --versus order theirs
refuses 'undefined reference' mini-ld start.o -L. -leven -lodd

assemble user '.globl _start' '.weak optional' '_start: call needed' 'call optional'
assemble needed '.globl needed' 'needed: ret'
assemble optional '.globl optional' 'optional: ret'
ar rcs libparts.a needed.o optional.o
takes() {
    mini-ld "${@:2}"
    equal "$(nm a.out | grep -c 'T [no]')" "$1"
}
takes 1 user.o libparts.a
takes 2 user.o -u optional -L. -l:libparts.a
takes 2 user.o libparts.a --whole-archive libparts.a
takes 1 --push-state --whole-archive --pop-state user.o libparts.a
mkdir thin
ar rcsT thin/libthin.a needed.o optional.o
takes 1 user.o -Lthin -lthin
echo 'INPUT(user.o) GROUP(-lparts)' >both.ld
takes 1 -L. both.ld

ar rcS libbare.a needed.o
refuses "no index.*ranlib libbare.a" mini-ld user.o libbare.a
printf '!<arch>\n' >libempty.a
takes 1 user.o libempty.a libparts.a
