#include "server/game/core/perk_auras.h"

#include "common/world/ray.h"
#include "server/game/core/affliction.h"
#include "server/game/core/effect.h"
#include "server/game/core/perk_blows.h"
#include "server/game/core/perk_use.h"
#include "server/game/core/torch.h"

#define TICKS_PER_MINUTE (60 * TICKS_PER_SECOND)
#define SCORCHES_PER_SECOND 2

#define THORNS_KNOCK_BACK CELLS(1.2)
#define RAMMING_RANGE CELLS(1.1)
#define RAMMING_KNOCK_BACK CELLS(2)
#define RAMMING_PAUSE_TICKS TICKS_FROM_MS(600)

/* A familiar keeps ahead and to one side, where its owner can see it. Each tick closes this share of the gap.
 */
#define FAMILIAR_LEAD CELLS(0.9)
#define FAMILIAR_BEARING (ANGLE_QUARTER / 3)
#define FAMILIAR_EASING 8

/* This tick's whole part of so much a minute. The hero's age carries the fractions. */
static int share_of_minute(const Player *player, int amount) {
    Tick age = player->hero.age;
    return (int)((age + 1) * amount / (Tick)TICKS_PER_MINUTE - age * amount / (Tick)TICKS_PER_MINUTE);
}

static bool is_walking(const Player *player) {
    return player->input.forward != 0 || player->input.strafe != 0;
}

static void step_shuttered(Game *game, Player *player) {
    if (is_walking(player)) {
        perk_announce_seldom(game, player, PERK_SHUTTERED_SPEED_PERCENT);
    }
    player->perks.shuttered_ticks += player->perks.shuttered_ticks < TICKS_PER_MINUTE;
    if (torch_refuel(game, player,
                     share_of_minute(player, player_perk(player, PERK_SHUTTERED_OIL) * TICKS_PER_SECOND)) >
        0) {
        perk_announce_seldom(game, player, PERK_SHUTTERED_OIL);
    }
    if (player_heal(game, player, share_of_minute(player, player_perk(player, PERK_SHUTTERED_HEALING))) > 0) {
        perk_announce_seldom(game, player, PERK_SHUTTERED_HEALING);
    }
}

static void open_shutter(Game *game, Player *player) {
    int seconds = player_perk(player, PERK_FLASH_SECONDS);
    if (seconds > 0 && player->perks.shuttered_ticks >= FLASH_CHARGE_SECONDS * TICKS_PER_SECOND &&
        affliction_stun_around(game, player_position(player), CELLS(FAR_CELLS), seconds * TICKS_PER_SECOND) >
            0) {
        effect_show(game, THING_DAZZLE, player_position(player), CELLS(FAR_CELLS));
        perk_announce(game, player, PERK_FLASH_SECONDS);
    }
    player->perks.shuttered_ticks = 0;
}

static Fixed torchlight(const Game *game, const Player *player) {
    return torch_reach(game, player) - LIGHT_LIT;
}

static void heal_in_light(Game *game, Player *player, int amount) {
    int healed = 0;
    bool has_company = false;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *mate = game->players.items[i];
        if (player_is_mate_of(mate, player) &&
            position_within(player_position(player), player_position(mate), torchlight(game, player)) &&
            ray_is_clear(&game->terrain, player_position(player), player_position(mate))) {
            has_company = true;
            healed += player_heal(game, mate, amount);
        }
    }
    if (has_company && healed + player_heal(game, player, amount) > 0) {
        perk_announce_seldom(game, player, PERK_LIGHT_HEALING);
    }
}

static void slow_in_light(Game *game, Player *player, int percent) {
    Hunter *lit[HUNTERS_IN_SIGHT_MAX];
    size_t count = hunters_in_sight(game, player_position(player), torchlight(game, player), lit);
    for (size_t i = 0; i < count; i++) {
        affliction_slow(lit[i], percent, SCAN_TICKS + 1);
        perk_announce_seldom(game, player, PERK_SLOWING_PERCENT);
    }
}

static void step_burning(Game *game, Player *player) {
    int healing = share_of_minute(player, player_perk(player, PERK_LIGHT_HEALING));
    if (healing > 0) {
        heal_in_light(game, player, healing);
    }
    int slowing =
        game_is_turn(game, player->slot, SCAN_TICKS) ? player_perk(player, PERK_SLOWING_PERCENT) : 0;
    if (slowing > 0) {
        slow_in_light(game, player, slowing);
    }
    bool is_due = game_is_turn(game, player->slot, TICKS_PER_SECOND / SCORCHES_PER_SECOND);
    int scorch = is_due ? player_perk(player, PERK_SCORCHING) / SCORCHES_PER_SECOND : 0;
    if (scorch > 0 &&
        harm_deal_around(game, CELLS(NEAR_CELLS),
                         perk_harm(player, PERK_SCORCHING, scorch, player_position(player), 0)) > 0) {
        perk_announce(game, player, PERK_SCORCHING);
    }
}

static void ram(Game *game, Player *player, int damage) {
    Hunter *near[HUNTERS_IN_SIGHT_MAX];
    size_t count = hunters_in_sight(game, player_position(player), RAMMING_RANGE, near);
    for (size_t i = 0; i < count; i++) {
        Angle toward = offset_angle(position_offset(player_position(player), near[i]->position));
        if (abs(angle_turn(player->hero.body.heading, toward)) < ANGLE_QUARTER) {
            player->perks.ramming_pause_ticks = RAMMING_PAUSE_TICKS;
            perk_announce(game, player, PERK_RAMMING);
            harm_deal(game, (Victim){.hunter = near[i]},
                      perk_harm(player, PERK_RAMMING, damage, player_position(player), RAMMING_KNOCK_BACK));
        }
    }
}

/* A wound comes in the hunters' part of a tick, when their grid is stale, so its answer waits until now. */
static void loose_thorns(Game *game, Player *player) {
    Harm harm = perk_harm(player, PERK_THORNS_PERCENT, player->perks.thorn_damage, player_position(player),
                          THORNS_KNOCK_BACK);
    player->perks.thorn_damage = 0;
    if (harm_deal_around(game, CELLS(THORNS_CELLS), harm) > 0) {
        effect_show(game, THING_THORNS, harm.from, CELLS(THORNS_CELLS));
        perk_announce(game, player, PERK_THORNS_PERCENT);
    }
}

static void step_familiar(Game *game, Player *player) {
    PerkState *state = &player->perks;
    Position here = player_position(player);
    Position post =
        position_add(here, offset_scale(offset_toward((Angle)(player->hero.body.heading - FAMILIAR_BEARING)),
                                        FAMILIAR_LEAD));
    /* Behind a wall it would light the wrong side. */
    post = ray_is_clear(&game->terrain, here, post) ? post : here;
    state->familiar = position_within(state->familiar, here, VIEW_DISTANCE)
                          ? position_add(state->familiar, offset_scale(position_offset(state->familiar, post),
                                                                       FIXED_ONE / FAMILIAR_EASING))
                          : post;
    effect_keep(game, &state->familiar_id, THING_FAMILIAR, state->familiar);
    state->familiar_ticks--;
    Hunter *near[HUNTERS_IN_SIGHT_MAX];
    if (game_is_turn(game, player->slot, TICKS_PER_SECOND) &&
        hunters_in_sight(game, here, CELLS(FAR_CELLS), near) > 0) {
        effect_show_between(game, THING_ARC, state->familiar, near[0]->position);
        harm_deal(game, (Victim){.hunter = near[0]},
                  perk_harm(player, PERK_FAMILIAR_DAMAGE, player_perk(player, PERK_FAMILIAR_DAMAGE),
                            player_position(player), 0));
    }
}

static void count_time(PerkState *state, size_t rows) {
    state->unhurt_ticks += state->unhurt_ticks < TICKS_PER_MINUTE;
    state->fury_ticks -= state->fury_ticks > 0;
    state->ramming_pause_ticks -= state->ramming_pause_ticks > 0;
    state->burst_pause_ticks -= state->burst_pause_ticks > 0;
    for (size_t i = 0; i < rows; i++) {
        state->quiet_ticks[i] = (uint16_t)(state->quiet_ticks[i] - (state->quiet_ticks[i] > 0));
    }
}

void perk_auras_step(Game *game, Player *player) {
    PerkState *state = &player->perks;
    const Body *body = &player->hero.body;
    if (player->hero.is_in_camp) {
        *state = (PerkState){.unhurt_ticks = TICKS_PER_MINUTE};
        return;
    }
    count_time(state, build_count(&player->hero.build));
    if (body->is_shuttered) {
        step_shuttered(game, player);
    } else if (state->shuttered_ticks > 0) {
        open_shutter(game, player);
    }
    if (torch_is_burning(player)) {
        step_burning(game, player);
    }
    if (player->vitals.shot_tick == game_tick(game) && !is_walking(player)) {
        perk_announce_seldom(game, player, PERK_STILL_HASTE_PERCENT);
    }
    bool is_charging =
        player->input.sprint && player->input.forward > 0 && body->fatigue > 0 && !body->is_winded;
    if (is_charging && state->ramming_pause_ticks == 0 && player_perk(player, PERK_RAMMING) > 0) {
        ram(game, player, player_perk(player, PERK_RAMMING));
    }
    if (state->thorn_damage > 0) {
        loose_thorns(game, player);
    }
    if (state->familiar_ticks > 0) {
        step_familiar(game, player);
    }
    if (state->has_rallied) {
        state->has_rallied = false;
        effect_show(game, THING_DAZZLE, player_position(player), CELLS(FAR_CELLS));
        affliction_stun_around(game, player_position(player), CELLS(FAR_CELLS),
                               RALLY_SECONDS * TICKS_PER_SECOND);
    }
    perk_blows_follow(game, player);
}
