# The driver starts a stage on its own processor, but leaves it free to use all of them.
"$HERE/data/stand-ins" tools
cat >free.c <<'END'
cpp: grep Cpus_allowed_list /proc/self/status >>allowed
as: grep Cpus_allowed_list /proc/self/status >>allowed
END
mini-cc -B tools -c free.c
equal "$(uniq -c allowed | sed 's/^ *//')" "2 $(grep Cpus_allowed_list /proc/self/status)"
