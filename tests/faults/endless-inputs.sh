# An input that never ends is refused before it fills memory.
# shellcheck source=tests/faults/data/limits.sh
source "$HERE/data/limits.sh"

ln -s /dev/zero endless
for tool in cpp cc1 as ld; do
    past 'cannot read endless: File too large' "mini-$tool" endless -o out
done
past 'endless' mini-nm endless
echo '#include "endless"' >include.c
past 'include\.c:1:.*cannot read .*endless: File too large' mini-cpp include.c -o out
echo '.incbin "endless"' >incbin.s
past 'incbin\.s:1:.*cannot read endless: File too large' mini-as incbin.s
echo '.include "endless"' >include.s
past 'cannot read endless: File too large' mini-as include.s
echo 'INCLUDE endless' >script.ld
past 'script\.ld:1:.*endless' mini-ld -T script.ld
past 'cannot read .*: File too large' mini-cpp -o out < <(cat endless || true)
absent out a.out

echo @loop >loop
past 'too many response files' mini-cc @loop
