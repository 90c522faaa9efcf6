// Groups and mangled names. It exits with 0.
template <class T> __attribute__((noinline)) T twice(T x) { return x + x; }
namespace space { int count(int n) { return twice(n) + int(twice(1.0)); } }
int main() { return space::count(2) - 6; }
