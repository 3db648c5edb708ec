/* A running server's parts, as the files of this folder share them. Others go through server.h. */
#pragma once

#include "server/host/options.h"
#include "server/net/hub.h"
#include "server/recording/playback.h"
#include "server/recording/recorder.h"

typedef struct Server {
    ServerOptions options;
    Log *log;
    KeyPair key;
    bool has_owner;
    PublicKey owner; /* Always an admin. */
    Transport *transport;
    bool owns_transport;
    Hub hub; /* The listener, the game and the store are reached through it. */
    Recorder *recorder;
    Playback *playback;
    PlaybackResult playback_result;

    Micros epoch; /* When the ticks since the world last stood still, or fell behind, began. */
    int64_t ticks_since;
    Micros next_save;
} Server;
