# The unwinder's two-phase interface carries a C++ exception, with destructors and a rethrow.
cat >throw.cc <<'END'
#include <cstdio>
struct Noisy { const char *name; ~Noisy() { std::printf("%s ", name); } };
[[gnu::noinline]] static void inner() { Noisy noisy{"inner"}; throw 42; }
[[gnu::noinline]] static void outer() { Noisy noisy{"outer"}; try { inner(); } catch (...) { throw; } }
int main() { try { outer(); } catch (int value) { std::printf("%d", value); } }
END
g++ -O1 -c throw.cc
mini-cc -static throw.o "$(g++ -print-file-name=libstdc++.a)" -o throw
equal "$(./throw)" 'inner outer 42'
