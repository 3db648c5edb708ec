/* What a player's client knows, as JSON. docs/control.md describes each member. */
#pragma once

#include "client/kit/json_writer.h"
#include "client/kit/script_runner.h"

#define OBSERVED_SIDE_MAX 2048

typedef struct PictureWish {
    int width, height; /* 0 for no picture. */
    bool is_raw;       /* Red, green and blue bytes, in place of a PNG file. */
} PictureWish;

/* The player must have a client. Tells the news from the number `*news_told` on, and moves that past it. */
void observation_write(JsonWriter *writer, const char *key, ScriptRunner *runner, int player,
                       size_t *news_told, PictureWish wish);
