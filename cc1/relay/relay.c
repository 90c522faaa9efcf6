// Reading C and writing assembly take about as long as each other, and at -O0 the second needs
// nothing from later in the file. So they can overlap:
//
//     first thread     read f   read g    read h    ...       the end of the file
//     second thread             write f   write g   write h
//
// The danger is in what the two share. If one reads what the other is changing, the result depends
// on which is quicker. Locks would not cure that, as they too go to whoever comes first. Instead,
// nothing is shared that can change:
//
//  - The back end gets a copy of each function, and of the symbols that it names (parcel.c).
//  - Its messages are held until the whole file is read (cc1/ir/report.c).
//  - For a function such as memcpy that it calls unasked, it uses a stand-in (cc1/ir/symbol.c).
//  - In the rare case that the front end needs more, it waits: relay_catch_up.
//
// The second and third show in the result, so they hold with one thread too. Reading is the longer
// job, so whenever the second thread has nothing to write, it helps with that (read_ahead.c).
#include "cc1/relay/relay.h"

#include "cc1/ir/report.h"
#include "cc1/parse/parse.h"
#include "cc1/parse/read_ahead.h"
#include "cc1/print/data_order.h"
#include "cc1/relay/parcel.h"
#include "lib/base/conveyor.h"
#include "lib/base/parallel.h"

enum { WORTH_A_THREAD = 256 << 10, BATCH_SIZE = 48 << 10 }; // in bytes of C, and of IR

typedef enum JobKind { JOB_FUNCTION, JOB_DATA, JOB_HELD_DATA, JOB_ASSEMBLY } JobKind;

// One call of the back end.
typedef struct Job {
    JobKind kind;
    union {
        IrFunction *function;
        IrData *data;
        Text assembly;
    };
    const WarningState
        *warnings; // as they stood when it was made; NULL once the file has been read
    Parcel parcel;
} Job;

// What one thread writes gets a cache line to itself, or the other would keep losing its copy.
typedef struct Batch {
    _Alignas(64) VECTOR(Job) jobs;
    Arena arena;
    size_t size;
} Batch;

static struct {
    const IrSink *backend;
    Origins *own_origins;
    bool is_running;
} relay;

static Batch batches[CONVEYOR_SLOTS];

// ---- The back end's side

static void do_job(const Job *job) {
    ir_hold_reports(job->warnings);
    ir_use_stand_ins(job->warnings != NULL);
    if (!ir_has_errors()) {
        switch (job->kind) {
        case JOB_FUNCTION: relay.backend->function(job->function); break;
        case JOB_DATA: relay.backend->data(job->data); break;
        case JOB_HELD_DATA: hold_data(job->data); break;
        case JOB_ASSEMBLY: relay.backend->assembly(job->assembly); break;
        }
    }
    ir_use_stand_ins(false);
    ir_hold_reports(NULL);
}

static void do_batch(size_t slot) {
    Batch *batch = &batches[slot];
    Origins *usual_origins = ir_origins;
    ir_origins = relay.own_origins;
    if (!options.no_type_records) // which will need the lines counted, when only one thread is left
        origin_line(ir_origins, 0);
    for (size_t i = 0; i < batch->jobs.count; i++) {
        Job *job = &batch->jobs.items[i];
        if (job->kind == JOB_FUNCTION)
            job->function = unpack_function(job->function);
        open_parcel(&job->parcel);
        do_job(job);
        close_parcel(&job->parcel);
    }
    ir_origins = usual_origins;
    if (batch->size > 3 * BATCH_SIZE / 2) // or in time each would keep room for a large function
        arena_release(&batch->arena);
    else
        arena_reset(&batch->arena);
    batch->jobs.count = batch->size = 0;
}

static Conveyor conveyor = {do_batch, read_ahead, .stack_size = PARSER_STACK_SIZE};

// ---- The front end's side

static void pack_job(Job *job) {
    switch (job->kind) {
    case JOB_FUNCTION: job->function = pack_function(&job->parcel, job->function); break;
    case JOB_DATA:
        if (must_hold_data(job->data))
            job->kind = JOB_HELD_DATA;
        job->data = pack_data(&job->parcel, job->data, job->kind == JOB_HELD_DATA);
        break;
    default: job->assembly = pack_text(&job->parcel, job->assembly);
    }
}

static void hand_over(Job job) {
    job.warnings = relay.is_running ? warning_state() : NULL;
    if (!relay.own_origins || !relay.is_running) {
        do_job(&job);
        return;
    }
    Batch *batch = &batches[conveyor_slot(&conveyor)];
    job.parcel = new_parcel(&batch->arena);
    pack_job(&job);
    VECTOR_PUSH(batch->jobs, job);
    batch->size += job.parcel.size + sizeof job;
    if (batch->size >= BATCH_SIZE || options.threads > 1) // a small test should use the thread too
        conveyor_send(&conveyor);
}

static void take_function(IrFunction *function) {
    hand_over((Job){JOB_FUNCTION, .function = function});
}

static void take_data(IrData *data) {
    hand_over((Job){JOB_DATA, .data = data});
}

static void take_assembly(Text text) {
    hand_over((Job){JOB_ASSEMBLY, .assembly = text});
}

bool wants_second_thread(size_t size) {
    if (options.dump_ir || options.threads == 1)
        return false;
    return options.threads || (size >= WORTH_A_THREAD && parallel_may_help());
}

// Constructors come only at the end of the file, after the last catching up.
const IrSink *relay_begin(const IrSink *backend, Origins *own_origins, Text text) {
    static IrSink sink;
    sink = (IrSink){take_function, take_data, take_assembly, backend->constructor, backend->finish};
    relay.backend = backend;
    relay.own_origins = own_origins;
    relay.is_running = true;
    if (own_origins) {
        read_ahead_begin(text);
        conveyor_start(&conveyor);
    }
    return &sink;
}

void relay_catch_up(bool is_last) {
    if (!relay.is_running)
        return;
    if (relay.own_origins)
        conveyor_catch_up(&conveyor);
    ir_credit_stand_ins();
    if (!is_last)
        return;
    relay.is_running = false;
    if (relay.own_origins) // the printer compares the addresses of files' names
        ir_origins = relay.own_origins;
    ir_release_reports();
}
