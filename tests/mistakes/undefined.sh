# The mistakes that -fsanitize=undefined reports as a program runs, and crashes.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"
export UBSAN_OPTIONS=
ulimit -s 8192 -c 0

# prepare NAME FIX: builds the program, and sees that it is quiet once sed has fixed it.
prepare() {
    cp "$HERE/data/undefined/$1.c" .
    sed "$2" "$1.c" >fixed.c
    for name in "$1" fixed; do
        mini-cc -w -fsanitize=undefined,float-cast-overflow "$name.c" -o "$name"
    done
    quiet ./fixed >stdout
}

prepare factorial 's/int product/long product/'
shown 0 ./factorial
prepare average 's|total / count|count ? & : 0|'
shown 136 ./average
prepare bit 's/1 <</1L <</'
shown 0 ./bit
prepare grid 's/column = 3/column = 2/'
shown 0 ./grid
prepare list 's/last.next->/last.next \&\& &/'
shown 139 ./list
prepare packet 's/= .(int.*/= packet[1];/'
shown 0 ./packet
prepare setting 's/strlen/name \&\& &/'
shown 139 ./setting
prepare percent 's/whole = 0/whole = 4/'
shown 0 ./percent
prepare countdown 's/n + sum_to(n - 1)/n ? & : 0/'
shown 139 ./countdown
prepare picture 's/int pixels/static &/'
shown 139 ./picture
prepare literal 's/\*word/word[]/'
shown 139 ./literal
prepare print 's/%s/%ld/'
shown 139 ./print
prepare claim 's/9, 8/8, 8/'
shown 134 ./claim
