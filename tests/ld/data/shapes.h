struct Failure { int code; virtual ~Failure() {} };
inline int &counter() { static int count; return count; }
template <class T> __attribute__((noinline)) T twice(T value) { counter()++; return value + value; }
void fail(int code);
