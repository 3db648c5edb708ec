#include "server/host/world_choice.h"

#include "server/game/save.h"

#include <sodium.h>
#include <string.h>

#define BUILT_IN_NAME "the built-in vault rules"

static Fixed fixed_of(double fraction) {
    return (Fixed)(fraction * FIXED_ONE + 0.5);
}

static const char *rules_name(const char *path) {
    return path[0] ? path : BUILT_IN_NAME;
}

/* The file's text, or the built-in rules if the path is empty. For the caller to free. */
static char *read_rules(const char *path, Problem *problem) {
    if (!path[0]) {
        const char *built_in = vault_rules_default_text();
        return memcpy(allocate(strlen(built_in) + 1, 1), built_in, strlen(built_in) + 1);
    }
    size_t size;
    char *text = file_read(path, VAULT_RULES_LIMIT, &size, problem);
    /* A game takes its rules as a string. Text with zeros in it, such as UTF-16, gets the reader's own
     * refusal. */
    if (text && strlen(text) != size) {
        vault_rules_destroy(vault_rules_create(text, size, path, problem));
        free(text);
        return NULL;
    }
    return text;
}

VaultRules *world_rules_open(const char *path, Problem *problem) {
    char *text = read_rules(path, problem);
    VaultRules *rules = text ? vault_rules_create(text, strlen(text), rules_name(path), problem) : NULL;
    free(text);
    return rules;
}

uint64_t world_rules_hash(const char *path) {
    char *text = read_rules(path, &(Problem){""});
    uint64_t hash = text ? hash_bytes(0, text, strlen(text)) : 0;
    free(text);
    return hash;
}

bool world_rules_warning(const VaultRules *rules, Problem *warning) {
    int32_t percent = vault_rules_shut_percent(rules);
    problem_set(
        warning,
        "the vault rules cannot be met in about %d%% of the vaults at some depth, and those stay shut",
        percent);
    return percent > 0;
}

static const char *what_changed(const GameSettings *saved, const GameSettings *now) {
    if (saved->maze.seed != now->maze.seed) {
        return "the seed";
    }
    if (saved->maze.density_x != now->maze.density_x || saved->maze.density_y != now->maze.density_y) {
        return "a wall density";
    }
    return strcmp(saved->rules, now->rules) != 0 ? "the vault rules file" : NULL;
}

static void report_new_round(Log *log, const char *change) {
    log_event(log, LEVEL_WARNING, "new_round", FIELDS(TEXT_FIELD("cause", change)),
              "%s has changed since the game was saved, so a new round starts; heroes and scores are kept",
              change);
}

/* Takes over `saved`, which may be NULL. */
static Game *apply_options(Game *saved, const ServerOptions *options, const char *rules, Log *log,
                           Problem *problem) {
    GameDesc desc = {.settings = {{options->seed, fixed_of(options->density_x), fixed_of(options->density_y)},
                                  (uint16_t)options->party_size,
                                  rules},
                     .rules_name = rules_name(options->vault_rules),
                     .expected_players = (uint32_t)options->max_players};
    if (!options->seed_given) {
        /* Short enough to read out. */
        desc.settings.maze.seed = saved ? saved->settings.maze.seed : randombytes_random();
    }
    const char *change = saved ? what_changed(&saved->settings, &desc.settings) : NULL;
    if (saved && !change) {
        saved->settings.party_size = desc.settings.party_size;
        return saved;
    }
    if (saved) {
        desc.earlier_rounds = saved->round;
        desc.tick = game_tick(saved);
        game_destroy(saved);
    }
    Game *game = game_create(&desc, problem);
    if (game && change) {
        report_new_round(log, change);
    }
    return game;
}

Game *world_choose(const ServerOptions *options, SavedGame saved, bool keeps_saved_settings, Log *log,
                   Problem *problem) {
    Game *game = NULL;
    bool outdated = false;
    if (saved.size > 0 &&
        !(game = game_load(saved.bytes, saved.size, (uint32_t)options->max_players, &outdated, problem))) {
        return NULL;
    }
    if (outdated) {
        report_new_round(log, "the maze generator");
    }
    if (game && keeps_saved_settings) {
        return game;
    }
    char *rules = read_rules(options->vault_rules, problem);
    if (!rules) {
        game_destroy(game);
        return NULL;
    }
    game = apply_options(game, options, rules, log, problem);
    free(rules);
    return game;
}
