#include "server/store/tables.h"

#include "common/os/clock.h"
#include "server/game/worlds.h"

#include <inttypes.h>
#include <string.h>

/* A line for each player: their number in hexadecimal, a space and their name. */
typedef struct IgnoredText {
    char text[IGNORED_LIMIT * (NAME_SIZE + 17) + 1];
} IgnoredText;

static IgnoredText write_ignored(const IgnoreList *list) {
    IgnoredText lines;
    lines.text[0] = '\0';
    for (size_t i = 0, length = 0; i < list->count; i++) {
        length += (size_t)snprintf(lines.text + length, sizeof lines.text - length, "%016" PRIx64 " %s\n",
                                   list->players[i].owner, list->players[i].name);
    }
    return lines;
}

static void read_ignored(const char *stored, IgnoreList *list) {
    IgnoredText lines;
    text_copy(lines.text, sizeof lines.text, stored ? stored : "");
    for (char *rest = lines.text; rest && list->count < IGNORED_LIMIT;) {
        char *name = NULL;
        IgnoredPlayer *player = &list->players[list->count];
        player->owner = strtoull(text_split(&rest, '\n'), &name, 16);
        text_clean(player->name, sizeof player->name, name + (*name == ' '));
        list->count += player->owner != 0;
    }
}

void tables_put_player(Database *database, const PlayerRecord *player, bool is_kept) {
    char *hero = player->has_hero ? hero_write(&player->hero) : NULL;
    IgnoredText ignored = write_ignored(&player->ignored);
    database_run(database,
                 "REPLACE INTO players (key, name, hero, is_kept, seen_at, is_known, ignored)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_BLOB(player->key.bytes, KEY_SIZE), SQL_TEXT(player->name),
                            SQL_BLOB(hero ? hero : "", hero ? strlen(hero) : 0), SQL_NUMBER(is_kept),
                            SQL_NUMBER(clock_unix_seconds()), SQL_NUMBER(player->is_known),
                            SQL_TEXT(ignored.text)));
    free(hero);
}

void tables_forget_passers_by(Database *database) {
    database_run(database,
                 "DELETE FROM players WHERE id IN (SELECT id FROM players INDEXED BY passers_by"
                 " WHERE NOT is_kept ORDER BY id DESC LIMIT -1 OFFSET ?)",
                 SQL_VALUES(SQL_NUMBER(PASSERS_BY_KEPT)));
}

PlayerRecord tables_player(Database *database, const PublicKey *key) {
    PlayerRecord player = {.key = *key};
    /* A list of saves reads files of format 1 as they are, and those lack the last two columns. */
    enum { NAME = 2, HERO = 3, IS_KNOWN = 6, IGNORED = 7 };
    sqlite3_stmt *query = database_query(database, "SELECT * FROM players WHERE key = ?",
                                         SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE)));
    while (database_row(database, query)) {
        player.is_known = sqlite3_column_count(query) <= IS_KNOWN || sqlite3_column_int(query, IS_KNOWN);
        if (sqlite3_column_count(query) > IGNORED) {
            read_ignored((const char *)sqlite3_column_text(query, IGNORED), &player.ignored);
        }
        database_text(query, NAME, player.name, sizeof player.name);
        size_t size = (size_t)sqlite3_column_bytes(query, HERO);
        if (size > 0) {
            player.hero_format = hero_read(sqlite3_column_blob(query, HERO), size, &player.hero);
            player.has_hero = player.hero_format == FORMAT_READ;
        }
    }
    return player;
}

/* A run that is on no board leaves the tally alone when it is deleted, and so still counts in ranks. */
static void keep_only_high_scores(Database *database, const char *board) {
    database_run(database,
                 "UPDATE runs SET board = '' WHERE board = ?1 AND id NOT IN"
                 " (SELECT id FROM runs WHERE board = ?1 ORDER BY score DESC, id LIMIT ?2)",
                 SQL_VALUES(SQL_TEXT(board), SQL_NUMBER(HIGH_SCORE_COUNT)));
    database_run(database, "DELETE FROM runs WHERE board = ''", NULL);
}

uint32_t tables_add_run(Database *database, const PublicKey *key, const RunRecord *run, bool is_kept) {
    const ScoreRow *row = &run->row;
    BoardText board = board_name(run->board);
    CalendarText day = day_text(run->board.day);
    if (run->earlier_score > 0) {
        database_run(database,
                     "DELETE FROM runs WHERE id ="
                     " (SELECT max(id) FROM runs WHERE board = ? AND score = ? AND seed = ? AND is_won)",
                     SQL_VALUES(SQL_TEXT(board.text), SQL_NUMBER(run->earlier_score), SQL_NUMBER(run->seed)));
    }
    database_run(database,
                 "INSERT INTO runs (key, name, score, kills, level, depth, treasure, seconds, seed, ended_at,"
                 " mode, tier, day, board, is_won) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE), SQL_TEXT(row->name), SQL_NUMBER(row->score),
                            SQL_NUMBER(row->kills), SQL_NUMBER(row->level), SQL_NUMBER(row->depth),
                            SQL_NUMBER(run->treasure), SQL_NUMBER(run->seconds), SQL_NUMBER(run->seed),
                            SQL_NUMBER(clock_unix_seconds()), SQL_TEXT(mode_rules(run->board.mode)->name),
                            SQL_TEXT(tier_row(run->board.tier)->name), SQL_TEXT(day.text),
                            SQL_TEXT(board.text), SQL_NUMBER(row->is_won)));
    if (!is_kept) {
        keep_only_high_scores(database, board.text);
    }
    /* A score that is at least this one equals it, or is higher in the first byte that differs. */
    return (uint32_t)database_run(
        database,
        "SELECT sum(runs) FROM shifts CROSS JOIN tally USING (shift) WHERE board = ?2"
        " AND prefix BETWEEN (?1 >> shifts.shift) + (shifts.shift > 0) AND ((?1 >> shifts.shift) | 255)",
        SQL_VALUES(SQL_NUMBER(row->score), SQL_TEXT(board.text)));
}

uint32_t tables_count_runs(Database *database) {
    return (uint32_t)database_run(database, "SELECT sum(runs) FROM tally WHERE shift = 56", NULL);
}

ScoreTable tables_high_scores(Database *database, Board board) {
    BoardText name = board_name(board);
    ScoreTable table = {.total = (uint32_t)database_run(
                            database, "SELECT sum(runs) FROM tally WHERE board = ? AND shift = 56",
                            SQL_VALUES(SQL_TEXT(name.text))),
                        .board = board};
    sqlite3_stmt *query = database_query(database,
                                         "SELECT name, score, kills, level, depth, is_won FROM runs"
                                         " WHERE board = ? ORDER BY score DESC, id LIMIT ?",
                                         SQL_VALUES(SQL_TEXT(name.text), SQL_NUMBER(HIGH_SCORE_COUNT)));
    while (database_row(database, query)) {
        ScoreRow *row = &table.rows[table.count++];
        database_text(query, 0, row->name, sizeof row->name);
        row->score = database_number(query, 1, 0, SCORE_MAX);
        row->kills = (uint32_t)database_number(query, 2, 0, UINT32_MAX);
        row->level = (uint16_t)database_number(query, 3, 0, LEVEL_MAX);
        row->depth = (Depth)database_number(query, 4, 0, DEPTH_MAX);
        row->is_won = database_number(query, 5, 0, 1);
    }
    return table;
}

void tables_put_sanction(Database *database, const Sanction *sanction) {
    if (sanction->until <= 0) {
        database_run(database, "DELETE FROM rulings WHERE kind = ? AND subject = ?",
                     SQL_VALUES(SQL_NUMBER(sanction->kind), SQL_TEXT(sanction->subject)));
    } else {
        database_run(database,
                     "REPLACE INTO rulings (kind, subject, name, until, reason, address, new_keys_until)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?)",
                     SQL_VALUES(SQL_NUMBER(sanction->kind), SQL_TEXT(sanction->subject),
                                SQL_TEXT(sanction->name), SQL_NUMBER(sanction->until),
                                SQL_TEXT(sanction->reason), SQL_TEXT(sanction->address),
                                SQL_NUMBER(sanction->new_keys_until)));
    }
}

List tables_sanctions(Database *database) {
    List sanctions = {0};
    sqlite3_stmt *query = database_query(database,
                                         "SELECT kind, subject, name, until, reason, address, new_keys_until"
                                         " FROM rulings WHERE kind BETWEEN 0 AND ?",
                                         SQL_VALUES(SQL_NUMBER(SANCTION_KIND_COUNT - 1)));
    while (database_row(database, query)) {
        Sanction *sanction = allocate(1, sizeof *sanction);
        sanction->kind = (SanctionKind)sqlite3_column_int(query, 0);
        database_text(query, 1, sanction->subject, sizeof sanction->subject);
        database_text(query, 2, sanction->name, sizeof sanction->name);
        sanction->until = sqlite3_column_int64(query, 3);
        database_text(query, 4, sanction->reason, sizeof sanction->reason);
        database_text(query, 5, sanction->address, sizeof sanction->address);
        sanction->new_keys_until = sqlite3_column_int64(query, 6);
        list_add(&sanctions, sanction);
    }
    return sanctions;
}

List tables_visitors(Database *database) {
    List visitors = {0};
    sqlite3_stmt *query = database_query(database,
                                         "SELECT key, name, seen_at FROM players WHERE length(key) = ? AND "
                                         "typeof(key) = 'blob' AND name != '' ORDER BY id DESC LIMIT ?",
                                         SQL_VALUES(SQL_NUMBER(KEY_SIZE), SQL_NUMBER(VISITORS_LIMIT)));
    while (database_row(database, query)) {
        Visitor *visitor = allocate(1, sizeof *visitor);
        memcpy(visitor->key.bytes, sqlite3_column_blob(query, 0), KEY_SIZE);
        database_text(query, 1, visitor->name, sizeof visitor->name);
        visitor->seen_at = database_number(query, 2, 0, SANCTION_END_MAX);
        list_add(&visitors, visitor);
    }
    return visitors;
}

void tables_put_setting(Database *database, const StoredSetting *setting) {
    if (setting->is_set) {
        database_run(database, "REPLACE INTO settings (name, value) VALUES (?, ?)",
                     SQL_VALUES(SQL_TEXT(setting->name), SQL_TEXT(setting->value)));
    } else {
        database_run(database, "DELETE FROM settings WHERE name = ?", SQL_VALUES(SQL_TEXT(setting->name)));
    }
}

List tables_settings(Database *database) {
    List settings = {0};
    sqlite3_stmt *query = database_query(database, "SELECT name, value FROM settings", NULL);
    while (database_row(database, query)) {
        StoredSetting *setting = allocate(1, sizeof *setting);
        database_text(query, 0, setting->name, sizeof setting->name);
        database_text(query, 1, setting->value, sizeof setting->value);
        setting->is_set = true;
        list_add(&settings, setting);
    }
    return settings;
}

void tables_put_world(Database *database, const SavedWorld *world) {
    if (world->is_dropped) {
        database_run(database, "DELETE FROM party_worlds WHERE number = ?",
                     SQL_VALUES(SQL_NUMBER(world->number)));
        return;
    }
    char *text = saved_world_write(world);
    if (world->number == 0) {
        database_run(database,
                     "REPLACE INTO saved_game (id, seed, round, saved_at, world) VALUES (1, ?, ?, ?, ?)",
                     SQL_VALUES(SQL_NUMBER(world->settings.maze.seed), SQL_NUMBER(world->round),
                                SQL_NUMBER(clock_unix_seconds()), SQL_BLOB(text, strlen(text))));
    } else {
        database_run(database, "REPLACE INTO party_worlds (number, world) VALUES (?, ?)",
                     SQL_VALUES(SQL_NUMBER(world->number), SQL_BLOB(text, strlen(text))));
    }
    free(text);
}

List tables_party_worlds(Database *database) {
    List worlds = {0};
    sqlite3_stmt *query = database_query(
        database, "SELECT number, world FROM party_worlds WHERE number BETWEEN 1 AND ? ORDER BY number",
        SQL_VALUES(SQL_NUMBER(PARTY_WORLDS_MAX)));
    while (database_row(database, query)) {
        const void *bytes = sqlite3_column_blob(query, 1);
        size_t size = (size_t)sqlite3_column_bytes(query, 1);
        StoredWorld *world = allocate(1, sizeof *world + size);
        world->number = (uint32_t)sqlite3_column_int64(query, 0);
        world->size = size;
        memcpy(world->bytes, bytes ? bytes : "", size);
        list_add(&worlds, world);
    }
    return worlds;
}

SavedGame tables_game(Database *database) {
    SavedGame game = {0};
    sqlite3_stmt *query =
        database_query(database, "SELECT seed, round, saved_at, world FROM saved_game WHERE id = 1", NULL);
    while (database_row(database, query)) {
        game.seed = (uint64_t)sqlite3_column_int64(query, 0);
        game.round = (uint32_t)sqlite3_column_int64(query, 1);
        game.saved_at = sqlite3_column_int64(query, 2);
        game.size = (size_t)sqlite3_column_bytes(query, 3);
        if (game.size == 0) {
            database_check(database, SQLITE_CORRUPT);
        } else {
            game.bytes = duplicate(sqlite3_column_blob(query, 3), game.size);
        }
    }
    return game;
}
