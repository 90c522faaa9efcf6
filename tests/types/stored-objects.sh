# Version 1 of the section is read for ever. Other versions, and damage, are passed over.
link() {
    mini-ld -shared "$@" -o library.so 2>stderr
}

mini-as "$HERE/data/version-1.s" -o stored.o
mini-cc -w -c -fPIC "$HERE/data/shapes.c"
link stored.o shapes.o
lacks stderr .

sed 's/int x, y/int y, x/; s/long old/int old/' "$HERE/data/shapes.c" >changed.c
mini-cc -w -c -fPIC changed.c
link stored.o changed.o
has stderr "^stored.c:6: warning: .*'struct point origin'" "the result is 'long' in stored.c"
equal "$(grep -c warning stderr)" 3

sed 's/types 1/types 2/' "$HERE/data/version-1.s" | mini-as -o future.o
link future.o changed.o
lacks stderr .

# A unit of an unknown version hides neither the one before it nor the one after.
mini-objcopy --localize-symbol uses future.o
mini-ld -r future.o stored.o future.o changed.o -o joined.o
link joined.o
equal "$(grep -c warning stderr)" 3

python3 - <<'END'
import random, subprocess
random.seed(1)
whole = open("stored.o", "rb").read()
start, end = whole.index(b"mini types 1"), whole.rindex(b"[3])") + 5
for _ in range(150):
    damaged = bytearray(whole)
    for _ in range(random.randint(1, 12)):
        damaged[random.choice([end - 1, *range(start + 13, end)])] = random.choice(b"\0 :,(){}[]*?=-.09Kise\xff")
    open("damaged.o", "wb").write(damaged)
    subprocess.run(["mini-ld", "-shared", "damaged.o", "changed.o"], check=True, stderr=subprocess.DEVNULL)
END
