# A build executes only our five programs, and opens nothing of gcc's.
for kind in -pie -static; do
    strace -f -z -o calls -e trace=execve,open,openat mini-cc "$kind" "$HERE"/data/project/*.c -lm
    equal "$(./a.out)" 'hello 6 1'
    equal "$(grep -o 'execve("[^"]*' calls | sed "s|.*\"$BUILD/bin/||" | sort -u | xargs)" \
        'mini-as mini-cc mini-cc1 mini-cpp mini-ld'
    has calls /usr/include/stdio.h libmini.a
    lacks calls /lib/gcc/ 'libgcc(_eh)?\.a' crtbegin
done
