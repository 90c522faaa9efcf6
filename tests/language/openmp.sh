# -fopenmp takes the SIMD directives, refuses the others by name, and promises no threads.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes openmp -fopenmp
passes openmp -fopenmp-simd -DONLY_SIMD
mini-cc -fopenmp -Wall -Wextra -Wshadow -Werror -c "$HERE/data/openmp.c"

# compile LINE [OPTION...]
compile() {
    printf 'void f(int n) {\n%s\nfor (int i = 0; i < n; i++);\n}\n' "$1" >loop.c
    mini-cc -c loop.c "${@:2}"
}
for directive in parallel for atomic critical barrier threadprivate task ordered 'declare target'; do
    refuses "'#pragma omp $directive' is not supported" compile "#pragma omp $directive" -fopenmp
    compile "#pragma omp $directive" -fopenmp-simd -Wall -Werror
done
refuses "'#pragma omp for' is not supported" compile '#pragma omp for simd' -fopenmp
refuses "'#pragma omp ordered' is not supported" compile '#pragma omp ordered simd threads' -fopenmp
refuses "'f' is not a variable" compile '#pragma omp simd private(f)' -fopenmp
refuses "needs a list" compile '#pragma omp simd private(' -fopenmp
refuses "before a 'for'" compile $'#pragma omp simd\nn++;' -fopenmp
refuses unknown-pragmas compile '#pragma omp parallel' -fopenmp -fno-openmp -Wall -Werror
refuses 'omp\.h' compile '#include <omp.h>' -fopenmp

cat >variants.c <<'END'
#pragma omp declare simd
double by_pragma(double);
__attribute__((simd)) double by_attribute(double), elsewhere(double);
double plain(double x) { return elsewhere(x); }
double by_pragma(double x) { return x; }
double by_attribute(double x) { return x; }
END
mini-cc -fopenmp -Werror -c variants.c 2>messages
has messages "'by_pragma' gets no vector variants" "'by_attribute' gets no vector variants"
lacks messages "'plain'" "'elsewhere'"
