# Files are compiled side by side with their messages in order, but one at a time under make -j.
"$HERE/data/stand-ins" tools
cat >first.c <<'END'
cc1: for i in $(seq $PATIENCE); do [ -e second.o ] || sleep 0.02; done; ls *.o >seen 2>&1; echo one >&2
END
echo 'cpp: echo two >&2' >second.c
echo 'as: echo three >&2' >third.c
if (($(nproc) > 1)); then
    PATIENCE=1000 MAKEFLAGS='' mini-cc -B tools -c first.c second.c third.c 2>messages
    equal "$(xargs <messages)" 'one two three'
    has seen second.o
    rm ./*.o
fi
PATIENCE=10 MAKEFLAGS=' -j2 --jobserver-auth=3,4' mini-cc -B tools -c first.c second.c
lacks seen second.o

# Jobs that write to one place take turns as well.
for options in -fdump-ast -Wa,-al -Wa,--encoding '-MD -MF rules'; do
    rm ./*.o
    # shellcheck disable=SC2086
    PATIENCE=10 MAKEFLAGS='' mini-cc -B tools $options -c first.c second.c
    lacks seen second.o
done
