#include "server/core/load_world.h"

#include "server/game/save.h"

#include <sodium.h>
#include <string.h>

#define DAMAGED_WORLD_FILE "damaged-world.bin"
#define NEWER_TEXT "the saved game is from a newer version of Gloam; upgrade to open it"

static Fixed fixed_of(double fraction) {
    return (Fixed)(fraction * FIXED_ONE + 0.5);
}

static const char *rules_name(const char *path) {
    return path[0] ? path : "the built-in vault rules";
}

/* For the caller to free. */
static char *read_rules(const char *path, Problem *problem) {
    size_t size;
    char *text = file_read(path, VAULT_RULES_LIMIT, &size, problem);
    /* A game takes its rules as a string. Text with zeros in it, such as UTF-16, gets the reader's own
     * refusal. */
    if (text && strlen(text) != size) {
        vault_rules_destroy(vault_rules_create(MODE_CLASSIC, text, size, path, problem));
        free(text);
        return NULL;
    }
    return text;
}

/* Empty if the rules leave no vault shut. */
static Problem shut_warning(const VaultRules *rules) {
    Problem warning = {""};
    int32_t percent = vault_rules_shut_percent(rules);
    if (percent > 0) {
        problem_set(
            &warning,
            "the vault rules cannot be met in about %d%% of the vaults at some depth, and those stay shut",
            percent);
    }
    return warning;
}

VaultRules *load_vault_rules(Mode mode, const char *path, Problem *problem) {
    char *own = path[0] ? read_rules(path, problem) : NULL;
    const char *text = path[0] ? own : vault_rules_default_text(mode);
    VaultRules *rules = text ? vault_rules_create(mode, text, strlen(text), rules_name(path), problem) : NULL;
    *problem = rules ? shut_warning(rules) : *problem;
    free(own);
    return rules;
}

VaultRules *load_to_check(ServerOptions *options, Mode mode, Problem *problem) {
    KeyPair key;
    bool is_sound = server_options_resolve(options, problem) &&
                    (!options->key_file[0] || key_pair_read(options->key_file, &key, problem));
    return is_sound ? load_vault_rules(mode, options->vault_rules, problem) : NULL;
}

/* NULL if the saved game can go on. */
static const char *what_changed(const Game *saved, const GameSettings *now, bool allows_staging) {
    MazeDesc maze = saved->settings.maze;
    return saved->is_staged && !allows_staging       ? "the staging option"
           : saved->settings.mode != now->mode       ? "the mode"
           : saved->settings.day && now->vault_rules ? "the vault-rules option"
           : maze.seed != now->maze.seed             ? "the seed"
           : maze.density_x != now->maze.density_x || maze.density_y != now->maze.density_y ? "a wall density"
                                                                                            : NULL;
}

/* Returns where it has been put, which is empty if nowhere. */
static Path set_aside(const Server *server, const uint8_t *damaged, size_t size) {
    Path path = path_unused(path_join(server->folder.text, DAMAGED_WORLD_FILE).text);
    /* One byte is what stands for a world that could not even be read. */
    return size > 1 && file_replace(path.text, damaged, size, &(Problem){""}) ? path : path_of("");
}

/* A new one is short enough to read out. */
static uint64_t choose_seed(const ServerOptions *options, const Game *saved, SavedGame stored) {
    return options->seed_given ? options->seed
           : saved             ? saved->settings.maze.seed
           : stored.size > 0   ? stored.seed
                               : randombytes_random();
}

/* Takes over `saved`. That is NULL if `stored` is empty or damaged. */
static Game *apply_options(const Server *server, Game *saved, SavedGame stored, Day day, Problem *problem) {
    const ServerOptions *options = &server->options;
    uint64_t seed = day ? daily_seed(day) : choose_seed(options, saved, stored);
    char *rules = options->vault_rules[0] ? read_rules(options->vault_rules, problem) : NULL;
    GameDesc desc = {.settings = {saved && !options->mode_given ? saved->settings.mode : (Mode)options->mode,
                                  {seed, fixed_of(options->density_x), fixed_of(options->density_y), 0},
                                  (uint16_t)options->party_size,
                                  rules,
                                  .day = day},
                     .vault_rules_name = rules_name(options->vault_rules),
                     .earlier_rounds = saved ? saved->round : stored.round,
                     .tick = saved ? game_tick(saved) : 0,
                     .expected_players = (uint32_t)options->max_players};
    desc.settings.tier =
        saved && mode_rules(desc.settings.mode)->has_camps ? saved->settings.tier : TIER_NORMAL;
    const char *change = saved ? what_changed(saved, &desc.settings, options->staging) : NULL;
    bool has_rules = rules || !options->vault_rules[0];
    Game *game = NULL;
    if (has_rules && saved && !change) {
        saved->settings.party_size = desc.settings.party_size;
        uint64_t digest = vault_rules_digest(saved->vault_rules);
        game = game_set_vault_rules(saved, rules, desc.vault_rules_name, problem) ? saved : NULL;
        if (vault_rules_digest(saved->vault_rules) != digest) {
            log_event(server->log, LEVEL_INFO, "rules_changed", NULL,
                      "the vault rules have changed since the game was saved; they apply to each vault's "
                      "next filling");
        }
    } else if (has_rules) {
        game = game_create(&desc, problem);
    }
    if (game && change) {
        log_event(
            server->log, LEVEL_WARNING, "new_round", FIELDS(TEXT_FIELD("cause", change)),
            "%s has changed since the game was saved, so a new round starts; heroes and scores are kept",
            change);
    } else if (game && !saved && stored.size > 0) {
        Path kept = set_aside(server, stored.bytes, stored.size);
        log_event(server->log, LEVEL_WARNING, "new_round", FIELDS(TEXT_FIELD("cause", "damage")),
                  "the saved world is damaged, so a new round starts; heroes and scores are kept%s%s",
                  kept.text[0] ? ", and so is the old world, as " : "", kept.text);
    }
    game_destroy(game == saved ? NULL : saved);
    free(rules);
    return game;
}

/* It needs no new round, as a run that has begun keeps its own. */
static void choose_tier(const Server *server, Game *common) {
    if (common->rules->has_camps) {
        common->settings.tier = tier_numbered(server->options.tier);
    } else if (server->options.tier != 0) {
        log_event(server->log, LEVEL_WARNING, "tier_unused", NULL,
                  "the saved game is a %s one, which has no tiers; give --mode expedition to change it",
                  common->rules->name);
    }
}

static Game *load_common(const Server *server, bool keeps_saved_settings, Day day, Problem *problem) {
    SavedGame stored = store_take_saved_game(server->store);
    SavedWorld *world = NULL;
    bool is_newer = stored.size > 0 && saved_world_read(stored.bytes, stored.size, &world) == FORMAT_NEWER;
    Game *game = world ? game_load(world, (uint32_t)server->options.max_players, problem) : NULL;
    if (is_newer) {
        problem_set(problem, NEWER_TEXT);
    } else if (!game || !keeps_saved_settings || game->is_staged ||
               (server->options.mode_given && (Mode)server->options.mode != game->settings.mode)) {
        game = apply_options(server, game, stored, day, problem);
    }
    if (game && server->options.tier_given) {
        choose_tier(server, game);
    }
    Problem warning = game ? shut_warning(game->vault_rules) : (Problem){""};
    if (warning.text[0]) {
        log_event(server->log, LEVEL_WARNING, "vaults_shut", NULL, "%s", warning.text);
    }
    saved_world_destroy(world);
    free(stored.bytes);
    return game;
}

/* Returns false if it is from a newer version. One that is not to go on is added to `dropped`. */
static bool load_party_world(const Server *server, Worlds *worlds, const StoredWorld *stored, List *dropped) {
    SavedWorld *world = NULL;
    if (saved_world_read(stored->bytes, stored->size, &world) == FORMAT_NEWER) {
        return false;
    }
    bool is_barred = world && world->is_staged && !server->options.staging;
    bool is_loaded = world && !is_barred && world->number == stored->number && worlds_load(worlds, world);
    if (!is_loaded && !is_barred) {
        Path kept = set_aside(server, stored->bytes, stored->size);
        log_event(server->log, LEVEL_WARNING, "world_damaged", FIELDS(NUMBER_FIELD("world", stored->number)),
                  "the saved world of a party is damaged, so its members start a new run%s%s",
                  kept.text[0] ? "; the old world is kept as " : "", kept.text);
    }
    if (!is_loaded) {
        SavedWorld nothing = {.number = stored->number, .is_dropped = true};
        list_add(dropped, saved_world_copy(&nothing));
    }
    saved_world_destroy(world);
    return true;
}

Worlds *load_worlds(const Server *server, bool keeps_saved_settings, Day day, Problem *problem) {
    Game *common = load_common(server, keeps_saved_settings, day, problem);
    if (!common) {
        return NULL;
    }
    Worlds *worlds = worlds_create(common);
    List stored = store_take_party_worlds(server->store);
    List dropped = {0};
    bool is_readable = true;
    /* In another mode they stay in the store, for when the host changes back. */
    for (size_t i = 0; common->rules->has_party_worlds && is_readable && i < stored.count; i++) {
        is_readable = load_party_world(server, worlds, stored.items[i], &dropped);
    }
    list_free(&stored);
    if (!is_readable) {
        problem_set(problem, NEWER_TEXT);
        list_free(&dropped);
        worlds_destroy(worlds);
        return NULL;
    }
    if (dropped.count > 0) {
        store_save(server->store, dropped, NULL, 0, 0);
    }
    return worlds;
}
