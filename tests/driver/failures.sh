# The last line names the stage that failed, other files are still compiled, and nothing is left.
"$HERE/data/stand-ins" tools
echo fine >good.c
number=0
for stage in cpp:preprocessing cc1:compiling as:assembling; do
    echo "${stage%:*}: exit 1" >bad.c
    exits 1 mini-cc -B tools bad.c good.c 2>messages
    equal "$(tail -n 1 messages)" \
        "mini-cc: note: stage $((++number)) of 4 failed: ${stage#*:} bad.c (${stage%:*})"
    absent a.out
done
exits 1 mini-cc -B tools -c bad.c good.c 2>messages
cmp good.c good.o

cat >crash.c <<'END'
cc1: echo half >"$output"; kill -KILL $$
END
exits 4 mini-cc -B tools crash.c 2>messages
has messages 'cc1 was ended by signal 9'
equal "$(ls -A "$TMPDIR")" ''

# A stage writes in place only a temporary file that is still empty.
echo 'int broken = ;' >broken.i
(umask 077 && echo old >mini-tmp-mine.s)
exits 1 mini-cc1 broken.i -o mini-tmp-mine.s 2>messages
equal "$(cat mini-tmp-mine.s)" old
