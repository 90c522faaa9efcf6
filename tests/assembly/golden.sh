# The assembly at -O0 reads like a textbook's. Each golden file is what its line below produces;
# run with UPDATE=1 to rewrite them after a deliberate change, and read the difference.
golden() {
    local expected=$HERE/data/$1
    mini-cc -S -ffile-prefix-map="$HERE/data/"= "${@:3}" "$HERE/data/$2" -o - | grep -v '\.ident' >actual.s
    if [[ ${UPDATE-} ]]; then cp actual.s "$expected"; fi
    diff -u "$expected" actual.s
}

bare=-fno-asynchronous-unwind-tables
golden control.s control.c
golden control-intel.s control.c $bare -masm=intel
golden calls.s calls.c $bare
golden globals-pie.s globals.c $bare
golden globals-pic.s globals.c $bare -fPIC
golden globals-fixed.s globals.c $bare -fno-pic
golden globals-intel.s globals.c $bare -masm=intel
