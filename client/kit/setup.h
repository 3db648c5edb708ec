/* What the command line says about the server and the players, whichever way they are then driven. */
#pragma once

#include "client/kit/sim.h"

/* Its texts are borrowed, and empty unless given. */
typedef struct Setup {
    bool is_local;
    ServerOptions server_options; /* If it is. */
    ServerTarget target;          /* Only its password, if it is. */
    uint64_t seed;
    Impairment link;
    const char *party;        /* For a player who names none. */
    const char *key_folder;   /* Where players' keys are kept between calls. */
    const char *admin_folder; /* As gloam-admin's --data-dir. */
    Descriptor signals;
} Setup;

/* A local server's options: temporary, with staging and the seed, and then each KEY=VALUE. */
bool setup_local_options(Setup *setup, const OptionList *settings, Problem *problem);

/* Whether the same calls give the same game: the server is local, and has no data folder. */
bool setup_is_repeatable(const Setup *setup);

/* If it is local, with a fresh server that has started. That records to `recording`, unless it is NULL. */
Sim *setup_open(const Setup *setup, const char *recording, Problem *problem);

/* From the folder of keys, or else a new one. */
bool setup_player_key(const Setup *setup, Sim *sim, const char *name, KeyPair *key, Problem *problem);

/* The local server's owner's, or the one that gloam-admin would use. */
bool setup_admin_key(const Setup *setup, const Sim *sim, KeyPair *key, Problem *problem);
