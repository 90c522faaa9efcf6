# pthread_exit, pthread_cancel and backtrace work in static programs, through our frames and gcc's.
gcc -w -O2 -fexceptions -c "$HERE/data/unwind.c" -o with-landing-pads.o
mini-cc -w -c "$HERE/data/unwind.c" -o plain.o
mini-cc -w -O2 -c "$HERE/data/unwind.c" -o optimised.o
for object in with-landing-pads.o plain.o optimised.o; do
    for kind in -static -static-pie; do
        mini-cc "$kind" -pthread "$object" -o program
        equal "$(./program)" 'even odd even left cancelled unlocked found 2'
    done
done
