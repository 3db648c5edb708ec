#include "client/core/clock_sync.h"

#include "common/protocol/input_packet.h"

#include <stdlib.h>

/* Estimates forget at this rate, in samples: about a second and a half. */
#define MEMORY 48

#define OUTLIERS_BELIEVED 4

/* A clock runs this much fast or slow, in percent for each tick that it is out, until it is so far out that
 * it jumps. */
#define SLEW_PERCENT 5
#define INPUT_SLEW_LIMIT 40
#define VIEW_SLEW_LIMIT 15
#define JUMP fractional_tick(30)

#define PACKET_INTERVAL fractional_tick(TICKS_PER_PACKET)

/* The extremes of an age fade at this rate, in samples. */
#define EXTREME_MEMORY 256

#define SOME_LOSS_PERCENT 1
#define HEAVY_LOSS_PERCENT 12

static void estimate_add(Estimate *estimate, FractionalTick sample) {
    /* One wild sample, as after a stall, must not swamp the rest. A run of them means that the link, or the
     * server's clock, has changed. */
    FractionalTick error = sample - estimate->mean;
    FractionalTick usual = 3 * estimate->deviation + 2 * FIXED_ONE;
    estimate->outliers = llabs(error) > usual ? estimate->outliers + 1 : 0;
    if (estimate->samples == 0 || estimate->outliers >= OUTLIERS_BELIEVED) {
        *estimate = (Estimate){sample, estimate->deviation, .samples = 1};
        return;
    }
    error = CLAMP(error, -usual, usual);
    estimate->samples = MIN(estimate->samples + 1, MEMORY);
    estimate->mean += error / estimate->samples;
    estimate->deviation += (llabs(error) - estimate->deviation) / MAX(estimate->samples, MEMORY / 4);
}

static void age_add(PacketAge *age, FractionalTick sample) {
    estimate_add(&age->usual, sample);
    bool is_first = age->usual.samples == 1;
    age->least = is_first ? sample : MIN(sample, age->least + (sample - age->least) / EXTREME_MEMORY);
    age->most = is_first ? sample : MAX(sample, age->most + (sample - age->most) / EXTREME_MEMORY);
}

/* The mean age is half an interval more than the delay, and an interval more for each packet lost in a row.
 * On a steady link the two ends fall into step, which skews the mean, but there the extremes pin the delay.
 */
static FractionalTick age_delay(const PacketAge *age, int loss_percent) {
    FractionalTick lost = PACKET_INTERVAL * loss_percent / MAX(100 - loss_percent, 1);
    FractionalTick by_most = age->most - PACKET_INTERVAL;
    return CLAMP(age->usual.mean - PACKET_INTERVAL / 2 - lost, MIN(age->least, by_most),
                 MAX(age->least, by_most));
}

/* Jitter spread evenly over a range reaches twice its mean deviation to each side. */
static FractionalTick margin(const Estimate *estimate) {
    return 2 * estimate->deviation;
}

int sync_loss_percent(const ClockSync *sync) {
    return 100 * MAX(sync->expected - sync->received, 0) / MAX(sync->expected, 1);
}

/* A packet leaves when its newer tick is made. Its older tick, and both of the packet before, must still be
 * in the server's future when it lands. */
static FractionalTick input_target(const ClockSync *sync) {
    /* Where loss is common, two packets in a row go missing often enough to be worth a little more. */
    int loss = sync_loss_percent(sync);
    Tick spare = (loss >= SOME_LOSS_PERCENT) + (loss >= HEAVY_LOSS_PERCENT) * TICKS_PER_PACKET;
    return sync->local + sync->up.mean + margin(&sync->up) + fractional_tick(2 * TICKS_PER_PACKET + spare);
}

static FractionalTick view_target(const ClockSync *sync) {
    Tick gaps = sync_loss_percent(sync) >= SOME_LOSS_PERCENT ? 3 : 2;
    FractionalTick delay = margin(&sync->down) + fractional_tick(gaps * TICKS_PER_PACKET) / 2;
    return sync->local + sync->down.mean - delay;
}

void sync_start(ClockSync *sync, Tick snapshot, Micros round_trip, Micros now) {
    FractionalTick local = fractional_from_micros(now);
    FractionalTick offset = fractional_tick(snapshot) - local;
    *sync = (ClockSync){.local = local,
                        .up = {offset + fractional_from_micros(round_trip), FIXED_ONE, .samples = 0},
                        .down = {offset, FIXED_ONE, .samples = 1},
                        .newest_snapshot = snapshot,
                        .arrived_input_sent = INT64_MIN,
                        .expected = 256 * MEMORY,
                        .received = 256 * MEMORY};
    sync->input = input_target(sync);
    sync->view = view_target(sync);
}

void sync_note_sent(ClockSync *sync, Tick newest, Micros now) {
    size_t place = (uint64_t)newest % SYNC_SENT_KEPT;
    sync->sent[place].tick = newest;
    sync->sent[place].at = fractional_from_micros(now);
}

void sync_note_snapshot(ClockSync *sync, const SnapshotHead *head) {
    sync->expected -= sync->expected / (4 * MEMORY);
    sync->received += 256 - sync->received / (4 * MEMORY);
    if (!head) {
        return;
    }
    Tick gap = MIN(head->tick - sync->newest_snapshot, 8 * TICKS_PER_PACKET);
    sync->expected += (int32_t)gap * 256 / TICKS_PER_PACKET;
    sync->newest_snapshot = head->tick;
    size_t place = (uint64_t)head->input_tick % SYNC_SENT_KEPT;
    if (head->input_tick != 0 && sync->sent[place].tick == head->input_tick) {
        estimate_add(&sync->up, fractional_tick(head->input_tick - head->input_slack) - sync->sent[place].at);
        sync->arrived_input_sent = MAX(sync->arrived_input_sent, sync->sent[place].at);
    }
    if (sync->arrived_input_sent != INT64_MIN) {
        age_add(&sync->input_age, fractional_tick(head->tick) - sync->arrived_input_sent);
    }
}

static FractionalTick follow(FractionalTick clock, FractionalTick target, FractionalTick elapsed, int limit) {
    FractionalTick error = target - (clock + elapsed);
    FractionalTick most = elapsed * MIN(SLEW_PERCENT * (1 + whole_tick(llabs(error))), limit) / 100;
    return llabs(error) > JUMP ? target : clock + elapsed + CLAMP(error, -most, most);
}

void sync_advance(ClockSync *sync, Micros now, bool fresh) {
    FractionalTick elapsed = MAX(fractional_from_micros(now) - sync->local, 0);
    FractionalTick newest = fractional_tick(sync->newest_snapshot);
    sync->local += elapsed;
    if (fresh) {
        estimate_add(&sync->down, newest - sync->local);
    }
    age_add(&sync->snapshot_age, sync->local - newest);
    sync->input = follow(sync->input, input_target(sync), elapsed, INPUT_SLEW_LIMIT);
    FractionalTick view = follow(sync->view, view_target(sync), elapsed, VIEW_SLEW_LIMIT);
    sync->view = CLAMP(view, newest - fractional_tick(VIEW_DELAY_LIMIT), newest);
}

FractionalTick sync_round_trip(const ClockSync *sync) {
    if (sync->input_age.usual.samples == 0 || sync->snapshot_age.usual.samples == 0) {
        return MAX(sync->up.mean - sync->down.mean, 0);
    }
    /* The difference between the two clocks cancels in the sum. */
    int loss = sync_loss_percent(sync);
    return MAX(age_delay(&sync->input_age, loss) + age_delay(&sync->snapshot_age, loss), 0);
}

Tick sync_useful_inputs(const ClockSync *sync) {
    FractionalTick earliest_landing = sync->local + sync->up.mean - margin(&sync->up);
    return MAX(whole_tick(sync->input - earliest_landing), 0) + TICKS_PER_PACKET;
}
