#include "server/core/load_world.h"

#include "server/game/save.h"

#include <sodium.h>
#include <string.h>

#define BUILT_IN_NAME "the built-in vault rules"
#define DAMAGED_WORLD_FILE "damaged-world.bin"

static Fixed fixed_of(double fraction) {
    return (Fixed)(fraction * FIXED_ONE + 0.5);
}

static const char *rules_name(const char *path) {
    return path[0] ? path : BUILT_IN_NAME;
}

/* For the caller to free. */
static char *read_rules(const char *path, Problem *problem) {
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
    char *own = path[0] ? read_rules(path, problem) : NULL;
    const char *text = path[0] ? own : vault_rules_default_text();
    VaultRules *rules = text ? vault_rules_create(text, strlen(text), rules_name(path), problem) : NULL;
    free(own);
    return rules;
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
    if (saved->mode != now->mode) {
        return "the mode";
    }
    if (saved->maze.seed != now->maze.seed) {
        return "the seed";
    }
    bool is_as_dense =
        saved->maze.density_x == now->maze.density_x && saved->maze.density_y == now->maze.density_y;
    return is_as_dense ? NULL : "a wall density";
}

static void report_new_round(Log *log, const char *change) {
    log_event(log, LEVEL_WARNING, "new_round", FIELDS(TEXT_FIELD("cause", change)),
              "%s has changed since the game was saved, so a new round starts; heroes and scores are kept",
              change);
}

static void set_aside(SavedGame damaged, const char *folder, Log *log) {
    Path path = path_unused(path_join(folder, DAMAGED_WORLD_FILE).text);
    /* One byte is what stands for a world that could not even be read. */
    bool is_kept = damaged.size > 1 && file_replace(path.text, damaged.bytes, damaged.size, &(Problem){""});
    log_event(log, LEVEL_WARNING, "new_round", FIELDS(TEXT_FIELD("cause", "damage")),
              "the saved world is damaged, so a new round starts; heroes and scores are kept%s%s",
              is_kept ? ", and so is the old world, as " : "", is_kept ? path.text : "");
}

static Game *resume(Game *saved, const GameDesc *desc, Log *log, Problem *problem) {
    saved->settings.party_size = desc->settings.party_size;
    uint64_t before = vault_rules_digest(saved->vault_rules);
    if (!game_set_vault_rules(saved, desc->settings.vault_rules, desc->vault_rules_name, problem)) {
        game_destroy(saved);
        return NULL;
    }
    if (vault_rules_digest(saved->vault_rules) != before) {
        log_event(
            log, LEVEL_INFO, "rules_changed", NULL,
            "the vault rules have changed since the game was saved; they apply to each vault's next filling");
    }
    return saved;
}

/* Takes over `saved`. That is NULL if `stored` is empty or damaged. */
static Game *apply_options(Game *saved, SavedGame stored, const ServerOptions *options, char *rules, Log *log,
                           Problem *problem) {
    GameDesc desc = {.settings = {saved && !options->mode_given ? saved->settings.mode : (Mode)options->mode,
                                  {options->seed, fixed_of(options->density_x), fixed_of(options->density_y)},
                                  (uint16_t)options->party_size,
                                  rules},
                     .vault_rules_name = rules_name(options->vault_rules),
                     .earlier_rounds = stored.round,
                     .expected_players = (uint32_t)options->max_players};
    if (!options->seed_given) {
        /* Short enough to read out. */
        desc.settings.maze.seed = saved             ? saved->settings.maze.seed
                                  : stored.size > 0 ? stored.seed
                                                    : randombytes_random();
    }
    const char *change = saved ? what_changed(&saved->settings, &desc.settings) : NULL;
    if (saved && saved->is_staged && !options->staging) {
        change = "the staging option";
    }
    if (saved && !change) {
        return resume(saved, &desc, log, problem);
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

Game *load_world(const ServerOptions *options, SavedGame saved, const char *folder, bool keeps_saved_settings,
                 Log *log, Problem *problem) {
    SavedWorld *world = NULL;
    if (saved.size > 0 && saved_world_read(saved.bytes, saved.size, &world) == FORMAT_NEWER) {
        problem_set(problem, "the saved game is from a newer version of Gloam; upgrade to open it");
        return NULL;
    }
    Game *game = world ? game_load(world, (uint32_t)options->max_players, problem) : NULL;
    saved_world_destroy(world);
    bool is_damaged = saved.size > 0 && !game;
    if (game && keeps_saved_settings && !game->is_staged) {
        return game;
    }
    char *rules = options->vault_rules[0] ? read_rules(options->vault_rules, problem) : NULL;
    if (options->vault_rules[0] && !rules) {
        game_destroy(game);
        return NULL;
    }
    game = apply_options(game, saved, options, rules, log, problem);
    free(rules);
    if (game && is_damaged) {
        set_aside(saved, folder, log);
    }
    return game;
}
