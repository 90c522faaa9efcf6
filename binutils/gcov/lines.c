// From the counts of blocks to those of lines. Adding up a line's blocks would be wrong: in
// `if (a && b) c();` three of them run for one visit. A line is counted each time control comes to
// it from elsewhere, and each time it goes round a loop that lies wholly on the line.
#include "binutils/gcov/gcov.h"

Line *find_line(const Lines *lines, uint32_t number) {
    return map_get(&lines->by_number, (Text){(const char *)&number, sizeof number});
}

static Line *make_line(Lines *lines, uint32_t number, Tally *tally) {
    Line *line = find_line(lines, number);
    if (!line) {
        line = allocate_zeroed(1, sizeof *line);
        line->number = number;
        map_put(&lines->by_number, (Text){(const char *)&line->number, sizeof number}, line);
        VECTOR_PUSH(lines->sorted, line);
        tally->lines++;
    }
    return line;
}

static void add_block_to_lines(Function *function, Block *block, bool is_listed) {
    for (size_t i = 0; i < block->runs.count; i++) {
        const Run *run = &block->runs.items[i];
        Line *line = NULL;
        for (size_t k = 0; k < run->lines.count; k++) {
            uint32_t number = run->lines.items[k];
            bool is_own = function->is_in_group && run->source == function->source &&
                          number >= function->start_line && number <= function->end_line;
            Tally ignored = {0}, *tally = is_own ? &ignored : &function->tally;
            line = make_line(is_own ? &function->own_lines : &run->source->lines, number, tally);
            tally->lines_run += !line->count && block->count;
            line->count = plus(line->count, block->count);
            line->is_unexceptional |= !block->is_exceptional;
            line->has_unexecuted_block |= !block->is_exceptional && !block->count;
        }
        if (line && is_listed)
            VECTOR_PUSH(line->blocks, block);
    }
}

// ---- Loops within a line

enum { FINISHED = UINT32_MAX };

// The path's arcs from `start` on form a cycle. Takes from each as many turns as they all have, and
// shortens the path to just before the first that has none left.
static int64_t spend_cycle(Arcs *path, size_t start) {
    size_t weakest = start;
    for (size_t i = start; i < path->count; i++)
        if (path->items[i]->unspent < path->items[weakest]->unspent)
            weakest = i;
    int64_t turns = path->items[weakest]->unspent;
    for (size_t i = start; i < path->count; i++) {
        path->items[i]->unspent -= turns;
        if (i > weakest)
            path->items[i]->from->depth = 0;
    }
    path->count = weakest;
    return turns;
}

// A search in depth. A block's `depth` is 0 until it is on the path, and then its place there
// from 1.
static int64_t count_cycles_from(Block *first) {
    static Arcs path;
    int64_t turns = 0;
    while (first->depth != FINISHED) {
        Block *block = path.count ? VECTOR_LAST(path)->to : first;
        block->depth = path.count + 1;
        if (block->next_way == block->ways_out.count) {
            block->depth = FINISHED;
            path.count -= path.count > 0;
            continue;
        }
        Arc *arc = block->ways_out.items[block->next_way];
        if (arc->to->line != first->line || arc->unspent <= 0 || arc->to->depth == FINISHED) {
            block->next_way++;
            continue;
        }
        VECTOR_PUSH(path, arc);
        if (arc->to->depth)
            turns = plus(turns, spend_cycle(&path, arc->to->depth - 1));
    }
    return turns;
}

// A line on which no block ends keeps the sum of the blocks that pass through it.
static void count_visits(Line *line) {
    for (size_t i = 0; i < line->blocks.count; i++) {
        Block *block = line->blocks.items[i];
        block->line = line;
        block->next_way = block->depth = 0;
        for (size_t k = 0; k < block->ways_out.count; k++)
            block->ways_out.items[k]->unspent = block->ways_out.items[k]->count;
        line->count = 0;
    }
    for (size_t i = 0; i < line->blocks.count; i++) {
        Block *block = line->blocks.items[i];
        for (size_t k = 0; k < block->ways_in.count; k++)
            if (block->ways_in.items[k]->from->line != line)
                line->count = plus(line->count, block->ways_in.items[k]->count);
        line->count = plus(line->count, count_cycles_from(block));
    }
}

// ---- Whole files

static int by_number(const void *first, const void *second) {
    const Line *a = *(Line *const *)first, *b = *(Line *const *)second;
    return (a->number > b->number) - (a->number < b->number);
}

static void finish_lines(Lines *lines) {
    VECTOR_SORT(lines->sorted, by_number);
    for (size_t i = 0; i < lines->sorted.count; i++)
        count_visits(lines->sorted.items[i]);
}

static void tally_line(Tally *tally, const Line *line) {
    tally->lines++;
    tally->lines_run += line->count != 0;
    for (size_t i = 0; i < line->blocks.count; i++) {
        const Block *block = line->blocks.items[i];
        for (size_t k = 0; k < block->ways_out.count; k++) {
            const Arc *arc = block->ways_out.items[k];
            bool is_branch = !arc->is_call && !arc->is_unconditional;
            tally->calls += arc->is_call;
            tally->calls_run += arc->is_call && block->count;
            tally->branches += is_branch;
            tally->branches_run += is_branch && block->count;
            tally->branches_taken += is_branch && arc->count;
        }
    }
}

static void add_own_lines(Source *source, Function *function) {
    finish_lines(&function->own_lines);
    for (size_t i = 0; i < function->own_lines.sorted.count && !settings.json; i++) {
        const Line *own = function->own_lines.sorted.items[i];
        Line *line = make_line(&source->lines, own->number, &source->tally);
        source->tally.lines_run += !line->count && own->count;
        line->count = plus(line->count, own->count);
        line->has_unexecuted_block |= own->has_unexecuted_block;
        line->is_unexceptional |= own->is_unexceptional;
    }
}

static int by_start(const void *first, const void *second) {
    const Function *a = *(Function *const *)first, *b = *(Function *const *)second;
    if (a->start_line != b->start_line)
        return a->start_line < b->start_line ? -1 : 1;
    if (a->start_column != b->start_column)
        return a->start_column < b->start_column ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void find_groups(Functions *functions) {
    VECTOR_SORT(*functions, by_start);
    for (size_t i = 1; i < functions->count; i++)
        if (functions->items[i - 1]->start_line == functions->items[i]->start_line)
            functions->items[i - 1]->is_in_group = functions->items[i]->is_in_group = true;
}

void count_lines(Program *program) {
    for (size_t i = 0; i < program->functions.count; i++)
        VECTOR_PUSH(program->functions.items[i]->source->functions, program->functions.items[i]);
    for (size_t i = 0; i < program->sources.count; i++)
        find_groups(&program->sources.items[i]->functions);
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.items[i];
        for (uint32_t number = 0; number < function->block_count; number++) {
            // gcov leaves out the last block, which only returns, and counts the exit in its place.
            bool is_listed = number != GCOV_ENTRY_BLOCK && number + 1 != function->block_count;
            function->blocks_run += is_listed && function->blocks[number].count;
            add_block_to_lines(function, &function->blocks[number], is_listed);
        }
    }
    for (size_t i = 0; i < program->sources.count; i++) {
        Source *source = program->sources.items[i];
        finish_lines(&source->lines);
        for (size_t k = 0; k < source->lines.sorted.count; k++)
            tally_line(&source->tally, source->lines.sorted.items[k]);
        for (size_t k = 0; k < source->functions.count; k++)
            add_own_lines(source, source->functions.items[k]);
    }
}
