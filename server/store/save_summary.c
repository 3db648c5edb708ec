#include "server/store/save_summary.h"

#include "common/os/server_folder.h"
#include "server/store/schema.h"
#include "server/store/tables.h"

bool save_summary_read(const char *folder, const PublicKey *player, SaveSummary *summary, Problem *problem) {
    *summary = (SaveSummary){.is_in_use = file_is_locked(path_join(folder, LOCK_FILE).text)};
    Path path = path_join(folder, DATABASE_FILE);
    if (!file_exists(path.text)) {
        return !file_exists(path_join(folder, ADMIN_KEY_FILE).text) ||
               problem_set(problem, "%s is missing, so restore it from a backup", path.text);
    }
    Database *database = schema_open_to_read(&current_schema, path.text, problem);
    /* On a full disk. Not beside a server, which it would lock out. */
    if (!database && !summary->is_in_use) {
        database = schema_open_stand_in(&current_schema, path.text, &(Problem){""});
    }
    if (!database) {
        return false;
    }
    database_run(database, "BEGIN", NULL);
    SavedGame game = tables_game(database);
    SavedWorld *world = NULL;
    if (game.size > 0 && saved_world_read(game.bytes, game.size, &world) == FORMAT_READ) {
        summary->mode = world->settings.mode;
        summary->tier = world->settings.tier;
        summary->day = world->settings.day;
    }
    saved_world_destroy(world);
    free(game.bytes);
    summary->has_save = game.size > 0;
    if (database->failed && database->result == SQLITE_CORRUPT) {
        /* A server starts a new round in its place. */
        database_settle(database, problem);
        summary->has_save = true;
    }
    summary->saved_at = game.saved_at;
    summary->seed = game.seed;
    summary->round = game.round;
    PlayerRecord record = player ? tables_player(database, player) : (PlayerRecord){0};
    const Hero *hero = &record.hero;
    summary->has_hero = record.has_hero;
    if (record.has_hero) {
        summary->hero =
            (HeroSummary){"", hero->body.position.depth, hero->level, hero->score, hero->life <= LIFE_FALLEN};
        text_copy(summary->hero.name, NAME_SIZE, record.name);
    }
    bool read = database_settle(database, problem);
    database_close(database);
    return read;
}
