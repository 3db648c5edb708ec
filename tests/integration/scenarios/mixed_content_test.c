/* Random stories in which bots meet every row of content, with the server restarted in the middle and the
 * rules checked after every tick. GLOAM_STORY_SEED replays one story, and GLOAM_STORIES tells more of them.
 */
#include "common/world/hall.h"
#include "common/world/ray.h"
#include "server/game/core/effect.h"
#include "server/game/core/party.h"
#include "server/game/core/projectile.h"
#include "server/game/staging.h"
#include "tests/integration/scenarios/scenario.h"

#include <inttypes.h>

#define CAST_MAX 4

/* Between them, this many stories in a row deal out every row and every depth. */
#define STORIES_IN_ROUND 4
#define DEPTHS_IN_STORY 3
#define SECONDS_IN_DEPTH 40

typedef struct Tale {
    uint64_t seed;
    Random random;
    Sim *sim;
    size_t cast_size;
    SimClient *cast[CAST_MAX];
    Build dealt; /* This story's share of the rows. */
} Tale;

static Tale tale;
static bool was_met[THING_KIND_COUNT];
static uint64_t relics_at_work, kills;

#define INVARIANT(condition)                                                                                 \
    if (!(condition))                                                                                        \
    fail_msg("broken: %s. Replay with GLOAM_STORY_SEED=%" PRIu64, #condition, tale.seed)

static bool is_given(ThingKind kind) {
    return thing_is(kind, CATEGORY_CALLING) || thing_is(kind, CATEGORY_WEAPON) ||
           thing_is(kind, CATEGORY_RELIC);
}

static bool is_spawned(ThingKind kind) {
    return (thing_is(kind, CATEGORY_ENEMY) || thing_is(kind, CATEGORY_GHOST)) &&
           thing_row(kind)->spawn.modes & IN_MODE(EXPEDITION) && !thing_is_warden(kind);
}

static void check_hero(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    BodyStats stats = player_stats(game, player);
    INVARIANT(hero->health >= 0 && hero->health <= hero_full_health(hero, game->rules));
    INVARIANT(player_is_alive(player) == (hero->health > 0));
    INVARIANT(hero->fuel_ticks >= 0 && hero->fuel_ticks <= game->rules->fuel_limit_ticks);
    INVARIANT(hero->treasure >= 0 && hero->body.ammo <= stats.magazine &&
              hero->weapon != hero->stowed_weapon);
    INVARIANT(offset_length(hero->body.velocity) <= VELOCITY_MAX);
    for (Side side = 0; side < SIDE_COUNT && player_has_run(player); side++) {
        Offset reach = offset_scale(offset_toward((Angle)(side * ANGLE_QUARTER)), BODY_RADIUS / 2);
        INVARIANT(
            ray_is_clear(&game->terrain, hero->body.position, position_add(hero->body.position, reach)));
    }
    Build unique = {0};
    for (size_t i = 0; i < build_count(&hero->build); i++) {
        INVARIANT(build_add(&unique, hero->build.kinds[i]));
        was_met[hero->build.kinds[i]] = true;
    }
    INVARIANT(build_count_of(&hero->build, CATEGORY_CALLING) <= 1);
    was_met[hero->weapon] = true;
    for (size_t i = 0; i < player->near_ghost_count; i++) {
        was_met[ghosts_state(game, &player->near_ghosts[i]).kind] = true;
    }
}

static void check_hunter(const Game *game, const Hunter *hunter) {
    INVARIANT(hunter->health >= 0 && hunter->health <= hunter->full_health);
    INVARIANT((hunter->look.pose == POSE_SPENT) == (hunter->health == 0));
    /* A warden walks freely, and holds no cell. */
    INVARIANT(hunter->look.pose == POSE_SPENT || thing_is_warden(hunter->look.kind) ||
              (id_map_get(&game->hunter_by_cell, cell_key(hunter->cell)) == hunter &&
               id_map_get(&game->hunter_by_cell, cell_key(hunter->next)) == hunter));
    was_met[hunter->look.kind] = true;
}

static void check_rules(Sim *sim) {
    const Game *game = sim_game(sim);
    for (size_t i = 0; i < game->players.count; i++) {
        check_hero(game, game->players.items[i]);
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        check_hunter(game, game->hunters.items[i]);
    }
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        const ActiveGhost *active = game->active_ghosts.items[i];
        INVARIANT(thing_is(active->state.kind, CATEGORY_GHOST) && active->state.life <= LOOK_FULL_HEALTH);
    }
    INVARIANT(game->effects.count <= EFFECTS_MAX && game->projectiles.count <= PROJECTILES_MAX);
}

static Player *anybody(void) {
    return sim_player(tale.cast[random_below(&tale.random, (uint32_t)tale.cast_size)]);
}

/* Returns false if the game cannot do it just now. */
static bool stage(const Player *player, Problem order) {
    bool is_allowed = player && staging_check(player->game, player, order.text, &(Problem){""});
    if (is_allowed) {
        clients_apply(tale.sim->server, &(GameCommand){COMMAND_STAGE, player->slot, .order = order.text});
    }
    return is_allowed;
}

static Problem order_of(const char *verb, int number) {
    Problem order;
    problem_set(&order, "%s %d", verb, number);
    return order;
}

static void bring_in(ThingKind kind) {
    Problem order;
    if (is_given(kind)) {
        problem_set(&order, "%s %s", thing_is(kind, CATEGORY_CALLING) ? "calling" : "give",
                    thing_row(kind)->name);
    } else {
        problem_set(&order, "%s %s %d", thing_is(kind, CATEGORY_GHOST) ? "meet" : "spawn",
                    thing_row(kind)->name, random_between(&tale.random, 1, 4));
    }
    stage(anybody(), order);
}

static void meddle(void) {
    uint32_t roll = random_below(&tale.random, 100);
    ThingKind kind = (ThingKind)random_below(&tale.random, THING_KIND_COUNT);
    if (roll < 4) {
        stage(anybody(), order_of("health", 0));
    } else if (roll < 30) {
        stage(anybody(), order_of("health", random_between(&tale.random, 1, 300)));
    } else if (roll < 40) {
        stage(anybody(), order_of("fuel", random_between(&tale.random, 0, 200)));
    } else if (roll < 43) {
        stage(anybody(), order_of("treasure", random_between(&tale.random, 0, 5000)));
        stage(anybody(), (Problem){"shrine"});
    } else if (roll < 55 && is_given(kind)) {
        bring_in(kind);
    } else if (roll >= 55) {
        while (!is_spawned(kind)) {
            kind = (ThingKind)random_below(&tale.random, THING_KIND_COUNT);
        }
        bring_in(kind);
    }
}

static void play(int seconds) {
    for (Micros end = tale.sim->now + seconds * SECOND; tale.sim->now < end;) {
        meddle();
        for (size_t i = 0; i < build_count(&tale.dealt); i++) {
            if (!was_met[tale.dealt.kinds[i]] && random_percent(&tale.random, 30)) {
                bring_in(tale.dealt.kinds[i]);
            }
        }
        sim_run_ms(tale.sim, random_between(&tale.random, 100, 1500));
    }
}

static void check_same_hero(const Hero *kept, const Hero *hero) {
    INVARIANT(memcmp(&kept->build, &hero->build, sizeof(Build)) == 0);
    INVARIANT(kept->level == hero->level && kept->score == hero->score && kept->treasure == hero->treasure);
    INVARIANT(kept->weapon == hero->weapon && kept->stowed_weapon == hero->stowed_weapon);
    INVARIANT(kept->health == hero->health && kept->fuel_ticks == hero->fuel_ticks &&
              kept->life == hero->life);
    INVARIANT(position_equal(kept->body.position, hero->body.position));
}

/* The heroes wait in their party's seats until their players are back. */
static void save_and_load(void) {
    Sim *sim = tale.sim;
    Hero kept[CAST_MAX];
    uint64_t owners[CAST_MAX] = {0};
    for (size_t i = 0; i < tale.cast_size; i++) {
        const Player *player = sim_player(tale.cast[i]);
        if (player && hero_is_in_run(&player->hero)) {
            kept[i] = player->hero;
            owners[i] = player->seat->owner;
        }
    }
    Expedition before = sim_game(sim)->expedition;
    sim_stop_server(sim);
    sim->options.seed_given = false;
    sim_start_server(sim);
    const Game *game = sim_game(sim);
    INVARIANT(game->expedition.depth == before.depth && game->expedition.fires_lit == before.fires_lit);
    for (size_t i = 0; i < tale.cast_size; i++) {
        const Seat *seat = owners[i] ? party_seat(game->parties.items[0], owners[i]) : NULL;
        INVARIANT(!owners[i] || (seat && seat->has_hero));
        if (seat) {
            check_same_hero(&kept[i], &seat->hero);
        }
    }
    for (size_t i = 0; i < tale.cast_size; i++) {
        SIM_RUN_UNTIL(sim, sim_player(tale.cast[i]) && sim_is_joined(tale.cast[i]), 60000);
        INVARIANT(sim_player(tale.cast[i]));
    }
}

/* Waits, if it must, for somebody to be alive to take the order. */
static void insist(Problem order) {
    for (int tried = 0; !stage(anybody(), order); tried++) {
        INVARIANT(tried < 120);
        sim_run_ms(tale.sim, 1000);
    }
}

static void visit(Depth depth) {
    insist(order_of(random_percent(&tale.random, 30) ? "camp" : "depth", depth));
    ThingKind warden = hall_warden(depth);
    if (warden != THING_NONE) {
        play(SECONDS_IN_DEPTH / 4);
        insist(order_of("depth", depth));
        insist(order_of("warden", random_between(&tale.random, 5, 100)));
    }
    int first_part = random_between(&tale.random, 1, SECONDS_IN_DEPTH - 1);
    play(first_part);
    save_and_load();
    play(SECONDS_IN_DEPTH - first_part);
}

static void begin(uint64_t seed) {
    tale = (Tale){.seed = seed, .random = {seed}, .sim = sim_prepare(seed), .cast_size = 1 + seed % CAST_MAX};
    for (ThingKind kind = (ThingKind)(seed % STORIES_IN_ROUND); kind < THING_KIND_COUNT;
         kind += STORIES_IN_ROUND) {
        if (is_given(kind) || is_spawned(kind)) {
            was_met[kind] = false;
            build_add(&tale.dealt, kind);
        }
    }
    Sim *sim = tale.sim;
    sim->options.mode = MODE_EXPEDITION;
    sim->options.mode_given = sim->options.staging = true;
    sim->memory = server_memory_create();
    sim->after_tick = check_rules;
    sim_start_server(sim);
    const Impairment links[] = {{0}, {.lag_ms = 60}, BAD_LINK};
    for (size_t i = 0; i < tale.cast_size; i++) {
        SimClient *client = JOIN(.name = "hero", .link = links[random_below(&tale.random, COUNT_OF(links))]);
        tale.cast[i] = sim_give_brain(client, BEHAVIOUR_PLAY, random_next(&tale.random));
    }
}

static int end_tale(void **state) {
    (void)state;
    if (tale.sim) {
        sim_destroy(tale.sim);
    }
    tale.sim = NULL;
    return 0;
}

static void tell(uint64_t seed) {
    begin(seed);
    for (int i = 0; i < DEPTHS_IN_STORY; i++) {
        visit((Depth)(1 + seed % STORIES_IN_ROUND + (uint64_t)i * STORIES_IN_ROUND));
        INVARIANT(tale.sim->server->counts.disconnects[DISCONNECT_BAD_MESSAGE] == 0);
    }
    for (size_t i = 0; i < tale.cast_size; i++) {
        INVARIANT(sim_state(tale.cast[i])->disconnect_reason != DISCONNECT_BAD_MESSAGE);
        relics_at_work += tale.cast[i]->events[EVENT_RELIC];
        kills += tale.cast[i]->events[EVENT_KILL];
    }
    end_tale(NULL);
}

TEST(the_rules_hold_in_any_mix_of_content) {
    const char *seed = getenv("GLOAM_STORY_SEED");
    const char *stories = getenv("GLOAM_STORIES");
    uint64_t count = seed ? 1 : stories ? strtoull(stories, NULL, 10) : STORIES_IN_ROUND;
    for (uint64_t i = 1; i <= count; i++) {
        tell(seed ? strtoull(seed, NULL, 10) : i);
    }
    for (ThingKind kind = 0; count >= STORIES_IN_ROUND && kind < THING_KIND_COUNT; kind++) {
        if ((is_given(kind) || is_spawned(kind) || thing_is_warden(kind)) && !was_met[kind]) {
            fail_msg("no story met %s", thing_row(kind)->name);
        }
    }
    assert_true(count < STORIES_IN_ROUND || (relics_at_work > 10 * count && kills > 5 * count));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_rules_hold_in_any_mix_of_content, end_tale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
