# __has_builtin and __has_attribute say 1 for what is taken, and 0 for what is refused.
answer() { mini-cpp -P <<<"$1" | tr -d ' \n'; }
for name in _Exit __memcpy_chk __atomic_load_8 __atomic_fetch_or_1 __sync_lock_release_16; do
    equal "$name $(answer "__has_builtin($name)")" "$name 1"
done
for name in __builtin_eh_return __atomic_load_3 __sync_synchronize_4 __atomic_thread_fence_4; do
    equal "$name $(answer "__has_builtin($name)")" "$name 0"
done
for name in fentry_name ms_hook_prologue no_reorder nodirect_extern_access; do
    equal "$name $(answer "__has_attribute($name)")" "$name 0"
    exits 1 mini-cc -fsyntax-only -xc - <<<"__attribute__(($name)) void f(void);" 2>stderr
    has stderr "'$name' is not supported"
done
exits 1 mini-cc -fsyntax-only -fcf-protection -xc - <<<"__attribute__((indirect_return)) void f(void);" 2>stderr
has stderr "not supported with -fcf-protection"
