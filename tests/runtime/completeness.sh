# Whatever glibc's static libraries want from libgcc, the runtime has; and it claims no user's name.
names() { nm "$@" 2>/dev/null | awk 'NF > 1 && $(NF - 1) != "w" { print $NF }' | sort -u; }
folder=$(dirname "$(gcc -print-file-name=libc.a)")
runtime=$(mini-cc -print-libgcc-file-name)
names -u "$folder/libc.a" "$folder"/libm-*.a >wanted
names -g --defined-only "$(gcc -print-libgcc-file-name)" "$(gcc -print-file-name=libgcc_eh.a)" >theirs
names -g --defined-only "$runtime" >ours
has wanted __addtf3
equal "$(comm -12 wanted theirs | comm -23 - ours)" ''
# C reserves the names of <stdatomic.h>'s functions, and those that start with "is".
grep -Ev '^(atomic_(flag_|thread_fence$|signal_fence$)|isinfd)' ours >others
lacks others '^[^_]'
