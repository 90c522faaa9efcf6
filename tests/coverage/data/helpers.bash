# count_of WORD FILE...: the count of the one line that has WORD in it.
count_of() {
    mini-gcov -t "${@:2}" | sed -n "/$1/s/^ *\([^:]*\):.*/\1/p"
}

# Other versions of gcc have other formats.
has_gcc_12() {
    [[ $(gcc -dumpversion) == 12* ]]
}
