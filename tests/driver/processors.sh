# The driver starts a stage on its own processor, but every stage is then free to use all of them.
allowed=$(grep Cpus_allowed_list /proc/self/status)

# Our assembler copies its own status into the object.
printf '.data\n.incbin "/proc/self/status"\n' >own.s
mini-cc -c own.s
equal "$(grep -a Cpus_allowed_list own.o)" "$allowed"

# Another's stage, after one of ours.
"$HERE/data/stand-ins" tools
rm tools/cpp
echo 'as: grep Cpus_allowed_list /proc/self/status >allowed; env >environment' >other.c
mini-cc -B tools -c other.c
equal "$(cat allowed)" "$allowed"
lacks environment MINI_PROCESSORS
