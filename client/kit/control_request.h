/* One request of the control mode, read and checked whole before any of it is done. */
#pragma once

#include "client/kit/observation.h"

#include <jansson.h>

typedef struct ControlChange {
    const char *player;
    json_t *values; /* An object of controls, each of which has been checked. */
} ControlChange;

/* It points into `tree`. */
typedef struct ControlRequest {
    json_t *tree;
    const json_t *id; /* NULL if there is none. It is set even if the rest is wrong. */
    const char *line; /* NULL if there is none. */
    size_t change_count;
    ControlChange changes[SCRIPT_PLAYERS_MAX];
    int64_t ticks;
    size_t observed_count;
    const char *observed[SCRIPT_PLAYERS_MAX];
    bool observes_list;
    PictureWish picture;
} ControlRequest;

/* Free it whether or not this succeeds. */
bool control_request_read(ControlRequest *request, const char *text, size_t size, Problem *problem);
void control_request_free(ControlRequest *request);

/* The player must have a client. Takes the controls from a bot that is playing. */
void control_change_apply(const ControlChange *change, ScriptPlayer *player);
