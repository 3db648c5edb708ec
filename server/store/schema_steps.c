/* The database's layout, as the steps that lead to it. */
#include "common/base/util.h"
#include "server/store/schema.h"

static const char *const steps[] = {
    /* A player's row is replaced at each write, so `id` orders players by when they were last seen. */
    "CREATE TABLE players (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
    " hero BLOB NOT NULL, is_kept INTEGER NOT NULL, seen_at INTEGER NOT NULL);"
    "CREATE INDEX passers_by ON players (id) WHERE NOT is_kept;"

    "CREATE TABLE runs (id INTEGER PRIMARY KEY, key BLOB NOT NULL, name TEXT NOT NULL,"
    " score INTEGER NOT NULL, kills INTEGER NOT NULL, level INTEGER NOT NULL, depth INTEGER NOT NULL,"
    " treasure INTEGER NOT NULL, seconds INTEGER NOT NULL, seed INTEGER NOT NULL, ended_at INTEGER NOT NULL);"
    "CREATE INDEX best_runs ON runs (score DESC, id);"

    /* Runs counted by each leading part of their score. A rank is a sum of at most 256 rows for each shift.
     */
    "CREATE VIEW shifts (shift) AS VALUES (0), (8), (16), (24), (32), (40), (48), (56);"
    "CREATE TABLE tally (shift INTEGER, prefix INTEGER, runs INTEGER NOT NULL, PRIMARY KEY (shift, prefix))"
    " WITHOUT ROWID;"
    "CREATE TRIGGER tally_run AFTER INSERT ON runs BEGIN"
    " INSERT INTO tally SELECT shift, new.score >> shift, 1 FROM shifts WHERE true"
    " ON CONFLICT (shift, prefix) DO UPDATE SET runs = runs + 1; END;"

    "CREATE TABLE rulings (kind INTEGER, subject TEXT, name TEXT NOT NULL, until INTEGER NOT NULL,"
    " PRIMARY KEY (kind, subject)) WITHOUT ROWID;"

    "CREATE TABLE saved_game (id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL,"
    " round INTEGER NOT NULL, saved_at INTEGER NOT NULL, world BLOB NOT NULL);",

    "ALTER TABLE players ADD COLUMN is_known INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE rulings ADD COLUMN reason TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE rulings ADD COLUMN address TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE rulings ADD COLUMN new_keys_until INTEGER NOT NULL DEFAULT 0;",
};

const Schema current_schema = {steps, COUNT_OF(steps)};
