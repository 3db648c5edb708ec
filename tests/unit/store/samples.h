/* What the store's tests share. */
#pragma once

#include "server/store/store.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

Store *sample_open(const char *folder);

/* The same number gives the same key. */
PlayerRecord sample_player(uint32_t number, int64_t score);

void sample_finish_run(Store *store, uint32_t number, int64_t score, uint64_t ticket);
List sample_game(const char *text);

StoreAnswer sample_await(Store *store);

/* -1 for a stranger. */
int64_t sample_score_of(Store *store, uint32_t number);

/* Runs SQL on a folder's database, as a host might. Returns the last number that it gave. */
int64_t sample_sql(const char *folder, const char *sql);
