// A tool that cannot start, or that crashes, has said nothing itself. The reason is added to its
// messages, so that the page shows it too.
#include "binutils/explain/build/child.h"

#include "lib/base/process.h"
#include "lib/base/temporary.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

static int wait_for(pid_t child) {
    for (;;) {
        Event event = process_wait();
        if (event.child == child)
            return event.status;
        if (!event.child) {
            kill(child, event.status);
            waitpid(child, NULL, 0);
            temporaries_remove();
            process_die_by(event.status);
        }
    }
}

ChildResult run_child(Strings *words) {
    int output = capture_open(), messages = capture_open();
    pid_t child = process_start(words, output, messages);
    int status = child > 0 ? wait_for(child) : 0;
    if (child < 0)
        dprintf(messages, "%s: error: cannot run %s: %s\n", program_name, words->items[0],
                strerror(errno));
    else if (WIFSIGNALED(status))
        dprintf(messages, "%s: error: %s was ended by signal %d (%s)\n", program_name,
                words->items[0], WTERMSIG(status), strsignal(WTERMSIG(status)));
    return (ChildResult){child > 0 && !status, capture_close(output).bytes,
                         capture_close(messages).bytes};
}
