# strings finds what GNU's does, wherever the blocks of a file or a pipe happen to end.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
python3 - <<'END'
import random
random.seed(1)
data = bytearray()
while len(data) < 300000:
    text = "".join(random.choices("abc \t~", k=random.choice([1, 3, 4, 5, 15, 16, 17, 63, 64, 200])))
    data += text.encode(random.choice(["ascii"] * 4 + ["utf-16-le", "utf-16-be", "utf-32-le"]))
    data += random.choice([b"\0", b"\n", b"\x7f", b"\xe9", b"\x1f", bytes(70)])
open("mixed", "wb").write(data + b"x" * 300000 + b"\0last")
END
for flags in -a -n1 -17 -n200 -n200000 -wo -eS "-el -tx" "-eb -td" -eL "-fs,"; do
    read -ra words <<<"$flags"
    like_gnu strings "${words[@]}" mixed
    dd if=mixed bs=997 status=none | mini-strings "${words[@]}" | sed 's/{standard input}/mixed/g' |
        cmp - theirs.out
done

# A large file is cut into pieces for threads.
for _ in {1..15}; do cat mixed; done >large
for flags in -tx "-w -n200000"; do
    read -ra words <<<"$flags"
    like_gnu strings "${words[@]}" large
done

gcc "$HERE/data/kinds.c" -o program
like_gnu strings -d -tx program
has ours.out 'sum %d'
lacks ours.out 'kinds\.c'
equal "$(printf 'abc\0abcd' | mini-strings -)" abcd
equal "$(yes endless | mini-strings | head -1)" endless
refuses 'not a length' mini-strings -n 0 program
refuses 'cannot read \.' mini-strings .
