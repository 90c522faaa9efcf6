// glibc's headers for x86-64 serve i386 too, except for this one, which lists the functions that
// always fail. The runtime calls none, so with this it builds where there is no 32-bit C library.
