/* Records into rows and back. The caller owns the transaction, and checks it with database_settle. */
#pragma once

#include "server/store/database.h"
#include "server/store/records.h"

/* Anybody can make a key, so only this many of the latest heroes that have never scored are kept. */
#define PASSERS_BY_KEPT 20000

void tables_put_player(Database *database, const PlayerRecord *player, bool is_kept);
void tables_forget_passers_by(Database *database);

/* A stranger has no hero. */
PlayerRecord tables_player(Database *database, const PublicKey *key);

/* Returns its rank on its board, which is below that of earlier runs with the same score. Unless it
 * `is_kept`, only the high scores stay, and every run still counts in ranks. */
uint32_t tables_add_run(Database *database, const PublicKey *key, const RunRecord *run, bool is_kept);

/* Without a row of the reader's own. */
ScoreTable tables_high_scores(Database *database, Board board);

/* Of all boards. */
uint32_t tables_count_runs(Database *database);

void tables_put_sanction(Database *database, const Sanction *sanction);
List tables_sanctions(Database *database);

/* Of Visitor, the latest first. */
List tables_visitors(Database *database);

void tables_put_setting(Database *database, const StoredSetting *setting);
List tables_settings(Database *database);

/* The common world, or a party's. */
void tables_put_world(Database *database, const SavedWorld *world);

/* The size is 0 if there is none. The caller frees the bytes. */
SavedGame tables_game(Database *database);

/* Of StoredWorld, by number. */
List tables_party_worlds(Database *database);
