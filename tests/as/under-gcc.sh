# gcc and clang can use mini-as in place of GNU as, with the options that they pass to it.
mkdir tools
ln -s "$PLAIN/as" tools/as
cat >throw.cc <<'EOF'
extern "C" int puts(const char *);
struct Noisy { ~Noisy() { puts("unwound"); } };
__attribute__((noinline)) void fail() { Noisy noisy; throw 7; }
int main() { try { fail(); } catch (int code) { return code; } }
EOF
g++ -Btools/ -O2 -g -gz -pipe -w -I. -fdebug-prefix-map="$PWD"=/src -Wa,--noexecstack -v -c throw.cc 2>log
has log 'mini-as \(mini\)' # under -pipe, this may land in the middle of one of the compiler's lines
readelf -SW throw.o >sections
has sections '\.debug_info .* C '
g++ throw.o -o throw
exits 7 ./throw >output
has output unwound
equal "$(addr2line -e throw "0x$(nm throw | awk '/T _Z4failv$/ { print $1 }')")" /src/throw.cc:3

clang++ -Btools/ -fno-integrated-as -g throw.cc -o throw
exits 7 ./throw >output
