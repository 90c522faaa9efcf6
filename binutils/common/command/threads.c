#include "binutils/common/command/threads.h"

#include "lib/base/parallel.h"
#include "lib/base/terminal.h"
#include "lib/diag/diag.h"

enum { WORTH_THREADS = 1 << 20, BATCH = 128 };

typedef struct Batch {
    PartTask *task;
    void *context;
    size_t first;
    Buffer texts[BATCH];
    bool has_messages[BATCH];
} Batch;

// The buffer is worked on as a copy, since its neighbours in the array belong to other threads.
static void rehearse(void *context, size_t index) {
    Batch *batch = context;
    Buffer text = batch->texts[index];
    text.length = 0;
    unsigned messages = 0;
    diag_withheld = &messages;
    batch->task(batch->context, batch->first + index, &text);
    diag_withheld = NULL;
    batch->texts[index] = text;
    batch->has_messages[index] = messages;
}

void for_each_part(size_t count, uint64_t size, PartTask *task, void *context, Buffer *out) {
    bool is_in_rehearsal = diag_withheld; // so the threads are in use
    if (count < 2 || size < WORTH_THREADS || is_in_rehearsal || !parallel_may_help()) {
        for (size_t i = 0; i < count; i++)
            task(context, i, out);
        return;
    }
    output_is_terminal(); // it stores its first answer, which two threads must not both do
    parallel_start(0);
    Batch batch = {.task = task, .context = context};
    for (; batch.first < count; batch.first += BATCH) {
        size_t batch_count = MIN(count - batch.first, BATCH);
        parallel_for(batch_count, rehearse, &batch);
        for (size_t i = 0; i < batch_count; i++) {
            if (batch.has_messages[i])
                task(context, batch.first + i, out);
            else if (out)
                put_bytes(out, batch.texts[i].bytes, batch.texts[i].length);
        }
    }
    for (size_t i = 0; i < BATCH; i++)
        buffer_free(&batch.texts[i]);
}
