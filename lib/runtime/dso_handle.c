// atexit and pthread_atfork tag each function that they register with __dso_handle, whose address
// is different in every program and shared library. When dlclose unloads a library,
// __cxa_finalize runs and forgets the functions with its tag, while their code is still mapped.

__attribute__((visibility("hidden"))) void *__dso_handle = &__dso_handle;

__attribute__((weak, visibility("default"))) void __cxa_finalize(void *handle);

// Any priority puts this after the destructors that have none.
__attribute__((destructor(65534))) static void finalize(void) {
    if (__cxa_finalize)
        __cxa_finalize(__dso_handle);
}
