# A signal ends the running stage, removes the temporary files and ends the driver in the same way.
"$HERE/data/stand-ins" tools
mkfifo started
echo 'as: echo $$ >started; exec sleep 60' >slow.c
mini-cc -B tools slow.c &
driver=$!
read -r stage <started
[[ -n $(ls "$TMPDIR") ]] || fail 'there are no temporary files to remove'
kill -TERM "$driver"
exits 143 wait "$driver"
absent "/proc/$stage" a.out
equal "$(ls -A "$TMPDIR")" ''

# One that is ignored, as under nohup, stays ignored.
cat >hang-up.c <<'END'
cc1: kill -HUP $PPID
END
(trap '' HUP && exec mini-cc -B tools -c hang-up.c)
cmp hang-up.c hang-up.o
