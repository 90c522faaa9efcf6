# The driver shows and keeps each step of -flto, and the bytes do not depend on how many run at once.
python3 "$HERE/data/random_files.py" 1 >plan
for large in 7 8; do # enough work for a process each
    seq 600 | sed 's/.*/__attribute__((used)) static long large&(long *p) { return p[0] * p[&] + p[1] * p[2] - p[3] * 1.5; }/' >file$large.c
done
mini-cc -w -O2 -g -flto -c file?.c
mini-cc -w -O2 -g -flto -c file1.c -o again.o
cmp file1.o again.o

mini-cc -flto=1 -v file?.o -o one 2>log
has log 'mini-ld .* --lto-survey=' 'mini-cc1 -flto-link=1 ' 'mini-as .*lto\.[0-9]+\.s' 'mini-ld .* --lto-objects='
for options in -flto=5 -flto=auto -flto=jobserver "-flto -fwhole-program -ffat-lto-objects" "-flto -fno-fat-lto-objects"; do
    # shellcheck disable=SC2086
    mini-cc $options file?.o -o many
    cmp one many
done
equal "$(ls "$TMPDIR")" ""
refuses "'-flto=many' is not supported" mini-cc -flto=many file?.o

mkdir kept
mini-cc -flto -save-temps file?.o -o kept/program
cmp one kept/program
has kept/program.lto.survey '^object 2 [0-9]+ file0.o$' '^defines outside main$'
has kept/program.lto.units '^2 kept/program.lto.2$'
has kept/program.lto.2.s '^main:'
[[ -s kept/program.lto.2.o ]]

# A survey that is left over is not taken for this link's.
echo 'int main(void) { return 3; }' >plain.c
mini-cc -c plain.c
mini-cc -flto -save-temps -v plain.o -o kept/program 2>log
lacks log mini-cc1
exits 3 kept/program

mini-cc -flto -### file?.o -o dry 2>log
has log lto-survey flto-link lto-objects
absent dry
mini-cc -O2 -flto -fno-lto -v plain.c 2>log
lacks log ' --?f?lto-' seal-ir

# Under make, it takes the processors that are free, and gives them back.
mkfifo tokens
exec 7<>tokens
printf + >&7
for server in fifo:tokens 7,7; do
    MAKEFLAGS=" -j2 --jobserver-auth=$server" mini-cc -flto=jobserver -v file?.o -o many 2>log
    has log "-flto-link=$(($(nproc) > 1 ? 2 : 1)) "
done
read -r -n 1 -t 5 token <&7
equal "$token" +
MAKEFLAGS=" -j2 --jobserver-auth=7,7" mini-cc -flto -v file?.o -o many 2>log
has log '-flto-link=1 '
