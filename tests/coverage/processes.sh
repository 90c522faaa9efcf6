# No count is lost or doubled by fork, exec, threads, shared libraries or an early dump.
# shellcheck source=tests/coverage/data/helpers.bash
source "$HERE/data/helpers.bash"
cat >library.c <<'END'
int work(int n) { return n + 1; }
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <gcov.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
int work(int n);
static void tick(void) {}
static void *spin(void *p) {
    for (int i = 0; i < 100000; i++)
        tick();
    return p;
}
int main(int count, char **words) {
    work(0);
    switch (count > 1 ? words[1][0] : 0) {
    case 'f':
        for (int i = 0; i < 4; i++)
            if (!fork())
                return work(-1);
        while (wait(0) > 0)
            continue;
        break;
    case 'e':
        execlp("/nowhere", "nothing", (char *)0);
        execle(words[0], words[0], (char *)0, words + count + 1);
        return 1;
    case 'd':
        __gcov_reset();
        work(0), work(0), work(0);
        __gcov_dump();
        work(0);
        break;
    case 'l':
        for (int i = 0; i < 2; i++) {
            void *plugin = dlopen("./plugin.so", RTLD_NOW);
            ((int (*)(int))dlsym(plugin, "work"))(0);
            dlclose(plugin);
            __gcov_dump();
        }
        break;
    case 't': {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++)
            pthread_create(&threads[i], 0, spin, 0);
        for (int i = 0; i < 4; i++)
            pthread_join(threads[i], 0);
    }
    }
}
END
mini-cc --coverage -shared -fPIC library.c -o library.so
mini-cc --coverage -shared -fPIC library.c -o plugin.so
mini-cc --coverage -pthread main.c ./library.so -o main
after() {
    rm -f ./*.gcda
    ./main "$1"
    count_of "$2" "$3"
}
equal "$(after fork work library.so-library.o)" 5
equal "$(count_of 'int main' main-main.o)" 1
equal "$(after exec work library.so-library.o)" 2
equal "$(after dump work library.so-library.o)" 3
equal "$(after load work plugin.so-library.o)" 2
equal "$(after threads 'void tick' main-main.o)" 400000
mini-cc --coverage -pthread -S main.c
has main.s 'lock'
