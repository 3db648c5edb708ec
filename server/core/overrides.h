/* The settings that an admin can give by command. They are stored, and win over the file and the flags. */
#pragma once

#include "server/core/options.h"
#include "server/store/store.h"

#define OVERRIDE_COUNT 5

typedef struct Overrides {
    StoredSetting settings[OVERRIDE_COUNT]; /* Each has its name, whether or not it is set. */
    ServerOptions configured;               /* What is left when they are taken back. */
} Overrides;

/* Puts the stored ones in force. One that is no longer valid is logged, and left out. */
void overrides_load(Overrides *overrides, Store *store, ServerOptions *options, Log *log);

/* For options that have just been read: keeps them as `configured`, and lays the overrides on top. */
void overrides_lay_over(Overrides *overrides, ServerOptions *options);

/* Takes the name in any case. NULL if no command can give that setting. */
StoredSetting *overrides_find(Overrides *overrides, const char *name);

/* Changes the options and the store. A NULL value takes the override back. */
bool overrides_set(Overrides *overrides, StoredSetting *setting, const char *value, ServerOptions *options,
                   Store *store, Problem *problem);

/* The value that a setting has in those options, as `set` would take it. */
StoredSetting overrides_describe(const Overrides *overrides, size_t index, const ServerOptions *options);
