// Choosing the junctions at which a value is to be in one given register.
//
// The best choice is a minimum cut of the graph, but a good one is quicker to find. At first the
// region has every junction where the register is free. One is dropped if that loses nothing, which
// moves a load or a store into the next blocks and may let their junctions go too. A loop can hold
// itself up in this way although it does not pay as a whole. So each connected part is then added
// up, and one that shows a loss has its busiest junction taken out.
#include "cc1/regalloc/regions.h"

enum { MOST_ROUNDS = 3 };

// Frequencies that should be equal differ by their rounding.
static const float TOLERANCE = 1e-3F;

static float sum_of_gains(const Visit *visit, const Visit *end, Plan plan) {
    float sum = 0;
    for (; visit < end; visit++)
        sum += visit->load_gain + (plan.stores_late ? visit->store_gain : 0);
    return sum;
}

// Gains are counted in loads and stores. A block that never names the value can only lose: a load
// if the region starts in it, and a store if the region ends in it and has put its stores off.
// Otherwise the region gains what the visits that it takes over would have cost, less that same
// load or store where it is still needed.
static Gains gains_of(const Regions *regions, const Stay *stay, Plan plan) {
    bool is_through = !(stay->busy & REGISTER_BIT(plan.real));
    float in = plan.stores_late ? -1 : 0, out = -1, whole = 0;
    if (stay->visits < stay->visits_end) {
        const Visit *head = end_of_head(stay, plan.real), *tail = start_of_tail(stay, plan.real);
        whole = sum_of_gains(stay->visits, head, plan);
        in = whole - (plan.stores_late && outlives_head(regions, stay, head));
        out = sum_of_gains(tail, stay->visits_end, plan) -
              (tail == stay->visits_end || tail->first->role & READ);
    }
    float weight = stay->weight;
    return (Gains){in * weight, out * weight, (is_through ? whole : in + out) * weight, is_through};
}

static void weigh_stay(const Regions *regions, Stay *stay, Plan plan) {
    bool enters = is_on(stay->in), leaves = is_on(stay->out);
    if (!enters && !leaves)
        return;
    Gains gains = stay->gains = gains_of(regions, stay, plan);
    if (stay->in == stay->out) {
        stay->in->support += gains.both;
        return;
    }
    if (enters)
        stay->in->support += leaves ? gains.both - gains.out : gains.in;
    if (leaves)
        stay->out->support += enters ? gains.both - gains.in : gains.out;
}

static void drop(Regions *regions, Junction *junction) {
    junction->is_on = false;
    VECTOR_PUSH(regions->work, junction);
}

static void drop_if_idle(Regions *regions, Junction *junction) {
    if (junction->is_on && junction->support <= TOLERANCE * junction->weight)
        drop(regions, junction);
}

// The junction at the stay's other end loses what they gained only together.
static void part_from(Regions *regions, const Stay *stay, Junction *other) {
    if (!is_on(other))
        return;
    other->support -= stay->gains.both - stay->gains.in - stay->gains.out;
    drop_if_idle(regions, other);
}

static void settle(Regions *regions) {
    while (regions->work.count) {
        const Junction *junction = VECTOR_POP(regions->work);
        for (const Stay *stay = junction->entered; stay; stay = stay->next_in)
            part_from(regions, stay, stay->out);
        for (const Stay *stay = junction->left; stay; stay = stay->next_out)
            part_from(regions, stay, stay->in);
    }
}

static void join_part(Regions *regions, Junction *junction, Junction *leader) {
    if (!is_on(junction) || junction->leader)
        return;
    junction->leader = leader;
    VECTOR_PUSH(regions->work, junction);
}

// Lists the leader's part in `work`, and returns its gain.
static float add_up_part(Regions *regions, Junction *leader) {
    float gain = 0;
    join_part(regions, leader, leader);
    for (size_t i = 0; i < regions->work.count; i++) {
        const Junction *junction = regions->work.items[i];
        for (const Stay *stay = junction->entered; stay; stay = stay->next_in) {
            gain += is_on(stay->out) ? stay->gains.both - stay->gains.out : stay->gains.in;
            if (stay->gains.is_through)
                join_part(regions, stay->out, leader);
        }
        for (const Stay *stay = junction->left; stay; stay = stay->next_out) {
            gain += stay->gains.out;
            if (stay->gains.is_through)
                join_part(regions, stay->in, leader);
        }
    }
    return gain;
}

// Takes the busiest junction from the part that is listed, or all of them.
static void cut_part(Regions *regions, bool is_whole) {
    Junction *busiest = regions->work.items[0];
    while (regions->work.count) {
        Junction *junction = VECTOR_POP(regions->work);
        junction->is_on = !is_whole;
        busiest = junction->weight > busiest->weight ? junction : busiest;
    }
    if (is_whole)
        return;
    drop(regions, busiest);
    settle(regions);
}

float shape_region(Regions *regions, Plan plan) {
    Junction **junctions = regions->junctions.items, **end = junctions + regions->junctions.count;
    regions->budget -= (int64_t)regions->stays.count;
    for (Junction **at = junctions; at < end; at++) {
        (*at)->is_on = (*at)->free & REGISTER_BIT(plan.real);
        (*at)->support = 0;
    }
    for (size_t i = 0; i < regions->stays.count; i++)
        weigh_stay(regions, &regions->stays.items[i], plan);
    for (Junction **at = junctions; at < end; at++)
        drop_if_idle(regions, *at);
    settle(regions);
    for (int round = 1;; round++) {
        float total = 0;
        bool has_loss = false;
        for (Junction **at = junctions; at < end; at++)
            (*at)->leader = NULL;
        for (Junction **at = junctions; at < end; at++) {
            if (!(*at)->is_on || (*at)->leader)
                continue;
            float gain = add_up_part(regions, *at);
            total += MAX(gain, 0);
            has_loss |= gain <= 0;
            if (gain <= 0)
                cut_part(regions, round == MOST_ROUNDS);
            regions->work.count = 0;
        }
        if (!has_loss || round == MOST_ROUNDS)
            return total;
    }
}
