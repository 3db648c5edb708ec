/* Two clocks on the server's tick line. The input clock runs ahead, by enough that an input arrives in time
 * even if the first packet to carry it is lost. The view clock runs behind, by enough that there is a
 * snapshot on each side of it. Both follow the link by running a little fast or slow. */
#pragma once

#include "client/core/fractional_tick.h"
#include "common/protocol/snapshot.h"

#define SYNC_SENT_KEPT 256

/* The server's tick minus this machine's time, as seen by packets going one way. */
typedef struct Estimate {
    FractionalTick mean, deviation;
    int32_t samples;
    int32_t outliers; /* Samples in a row that were far from the mean. */
} Estimate;

/* The age of the newest packet to have arrived, whenever the receiver looks: by the receiver's clock, less
 * the sender's. It runs from the one-way delay to a packet interval more. */
typedef struct PacketAge {
    Estimate usual;
    FractionalTick least, most; /* Lately. */
} PacketAge;

typedef struct ClockSync {
    FractionalTick local; /* This machine's time at the last advance. */
    FractionalTick input, view;
    Estimate up, down;
    PacketAge input_age, snapshot_age;
    Tick newest_snapshot;
    FractionalTick
        arrived_input_sent;     /* When the newest packet that the server has acknowledged left here. */
    int32_t expected, received; /* Recent snapshots, fading, in 1/256. */
    struct {
        Tick tick;
        FractionalTick at;
    } sent[SYNC_SENT_KEPT];
} ClockSync;

/* From the first snapshot and a first guess at the round trip. */
void sync_start(ClockSync *sync, Tick snapshot, Micros round_trip, Micros now);

/* For each packet of inputs that is sent, by its newest tick. */
void sync_note_sent(ClockSync *sync, Tick newest, Micros now);

/* For every snapshot that arrives. `head` is NULL for one that a newer had overtaken. */
void sync_note_snapshot(ClockSync *sync, const SnapshotHead *head);

/* Moves both clocks on. `fresh` says that a newer snapshot has arrived since the last call. The view clock
 * never passes the newest snapshot. Either clock jumps, perhaps backward, only if it is far out. */
void sync_advance(ClockSync *sync, Micros now, bool fresh);

/* Of the link alone, without the time that a packet waits to be read at either end. */
FractionalTick sync_round_trip(const ClockSync *sync);
int sync_loss_percent(const ClockSync *sync);

/* How many of the latest inputs could still be in time, if sent now. */
Tick sync_useful_inputs(const ClockSync *sync);
