# A failed build is shown as far as it got, and mistakes in the command are named.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

# fails_at STAGE MESSAGE STATUSES ARGUMENT...
fails_at() {
    rm -f page.html
    refuses "the build failed at stage $1 of 4" mini-explain "${@:4}" -o page.html
    has stderr "$2"
    has page.html "$2"
    lacks page.html "$TMPDIR"
    equal "$(grep -ao '"status":"[a-z ]*"' page.html | cut -c11 | tr -d '\n')" "$3"
    equal "$(ls -A "$TMPDIR")" ''
}

echo '#include "absent.h"' >1.c
echo 'int main(void) { return missing; }' >2.c
echo '__asm__("frobnicate %eax");' >3.c
fails_at 1 'absent\.h' fnnsssn 1.c scale.c
fails_at 2 '2\.c:1:25: error' sfnn 2.c
fails_at 3 'frobnicate' ssfn 3.c
fails_at 4 "undefined reference to .diagonal" sssf main.c libshapes.a

exits 1 mini-explain main.c --line main.c:13 >out 2>stderr
has out 'e8 \[00 00 00 00\]' 'definition +none' 'There is no program'
lacks out '^Executable'

refuses 'nothing to explain' mini-explain
refuses 'absent\.c' mini-explain absent.c
refuses 'frobnicate' mini-explain -ffrobnicate tour.c
refuses '-c would stop the build early' mini-explain -c tour.c
refuses 'would link nothing' mini-explain shapes.h
refuses "'--line' needs an argument" mini-explain tour.c --line
refuses 'as in main\.c:12' mini-explain tour.c --line 12
refuses 'as in main\.c:12' mini-explain tour.c --line tour.c:0
refuses 'tour\.c ends at line 37' mini-explain tour.c --line tour.c:38
refuses 'main\.c is not one of' mini-explain tour.c --line main.c:1
refuses 'expected hexadecimal' mini-explain tour.c --address -1
refuses 'there is no process 2147483647' mini-explain --pid 2147483647
refuses 'needs the source files' mini-explain --pid $$ --line tour.c:1
refuses 'cannot create the folder' mini-explain tour.c --keep no/such/folder
mini-cc tour.c -o tour
head -c 200 tour >damaged
refuses 'damaged' mini-explain damaged
absent build.html

# No input is ever written over.
refuses 'will not write to main\.c' mini-explain -o main.c tour.c
ln -s tour.c link.html
refuses 'link\.html' mini-explain tour.c -o link.html
refuses 'tour' mini-explain tour -o tour
cmp tour.c "$HERE/data/tour.c"

# Without the map, every address would be a guess.
mkdir linker
printf '#!/bin/sh\nexec mini-ld "$@" -Map=elsewhere\n' >linker/ld
chmod +x linker/ld
refuses "cannot read this linker's map" mini-explain -B linker tour.c

# A signal in mid-build leaves nothing behind. The stand-in compiler sends it.
mkdir stages
# shellcheck disable=SC2016
printf '#!/bin/sh\nkill -TERM $PPID\n' >stages/cc1
chmod +x stages/cc1
exits 143 mini-explain -B stages tour.c -o signalled.html
absent signalled.html
equal "$(ls -A "$TMPDIR")" ''

# One that is ignored, as under nohup, does not cut the build short.
cat >stages/as <<'END'
#!/bin/sh
kill -HUP $PPID
exec mini-as "$@"
END
chmod +x stages/as
rm stages/cc1
(trap '' HUP && exec mini-explain -B stages tour.c --line tour.c:16) >out
has out '^Executable'
