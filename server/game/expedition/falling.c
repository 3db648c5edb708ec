#include "server/game/expedition/falling.h"

#include "server/game/core/absence.h"
#include "server/game/core/item.h"
#include "server/game/core/spawn.h"
#include "server/game/core/torch.h"
#include "server/game/expedition/camp.h"

#define RISING_TICKS TICKS_FROM_MS(2500)

/* A wisp that is further than this from everybody who stands is drawn back to one of them. */
#define WISP_RANGE CELLS(14)

/* The run outlasts the leaving of the last who stands by this long, so that a party can break off together.
 */
#define BREAKING_OFF_TICKS TICKS_FROM_MS(10000)

/* Wisps wait this long for idlers who are the last to stand. */
#define DESERTED_TICKS TICKS_FROM_MS(90000)

static uint16_t stratum_of(const Game *game) {
    return (uint16_t)((game->expedition.depth - 1) / game->rules->stratum_depths + 1);
}

/* Whether a member left the run less than that long ago, standing or not. */
static bool has_just_left(const Game *game, const Party *party, bool standing, int ticks) {
    for (size_t i = 0; i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        const Hero *hero = &seat->hero;
        if (!seat->player && seat->has_hero && hero->world == game->world && hero_is_in_run(hero) &&
            (hero->life == LIFE_ALIVE) == standing && party->clock - seat->left_at < ticks) {
            return true;
        }
    }
    return false;
}

/* A mate who is down cannot earn the other a rising by stepping out for a moment. */
bool falling_can_rise(const Game *game, const Player *player) {
    const Party *party = player->party;
    return party->member_count == 1 && !game_tier_has(game, FALLS_LEAVE_SCARS) &&
           player->hero.risen_stratum < stratum_of(game) && party_awaited(game, party) == 0 &&
           !has_just_left(game, party, false, PARTY_WAIT_TICKS);
}

void falling_begin(Game *game, Player *player) {
    Hero *hero = &player->hero;
    player_empty_hands(game, player);
    hero->life = LIFE_FALLEN;
    hero->falls = (uint8_t)MIN(hero->falls + 1, UINT8_MAX);
    hero->body.is_shuttered = false;
    player->vitals.stage_end =
        game_tick(game) +
        (falling_can_rise(game, player) ? RISING_TICKS : rules_fallen_ticks(game->rules, hero->falls));
    game_announce(game, player, EVENT_FALL, 0, player->vitals.hurt.cause);
}

void falling_revive(Game *game, Player *player, EventKind event) {
    player_revive(game, player);
    game_announce(game, player, event, 0, THING_LANTERN);
}

static void become_wisp(Game *game, Player *player) {
    Hero *hero = &player->hero;
    /* The first holds the treasure. */
    for (int i = 0; i <= hero->lanterns; i++) {
        item_drop(game, THING_LANTERN, player_position(player))->amount =
            i == 0 ? (uint16_t)MIN(hero->carried_treasure, UINT16_MAX) : 0;
    }
    hero->life = LIFE_WISP;
    hero->carried_treasure = hero->lanterns = 0;
    player->vitals.stage_end = 0;
    game_announce(game, player, EVENT_WISP, 0, player->vitals.hurt.cause);
}

static void keep_wisp_near(Game *game, Player *wisp) {
    const Player *nearest = NULL;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *mate = game->players.items[i];
        if (player_is_alive(mate) && !mate->hero.is_in_camp &&
            (!nearest || position_square(player_position(wisp), player_position(mate)) <
                             position_square(player_position(wisp), player_position(nearest)))) {
            nearest = mate;
        }
    }
    if (nearest && !position_within(player_position(wisp), player_position(nearest), WISP_RANGE)) {
        Angle heading = nearest->hero.body.heading;
        player_place(
            game, wisp,
            position_add(player_position(nearest), offset_scale(offset_toward(heading), -FIXED_ONE / 4)),
            heading);
    }
}

void falling_step(Game *game, Player *player) {
    if (player->hero.life == LIFE_WISP) {
        BodyStats stats = player_stats(game, player);
        body_step(&player->hero.body, player->input, &stats, &game->terrain);
        if (game_is_turn(game, player->slot, SCAN_TICKS)) {
            keep_wisp_near(game, player);
        }
    } else if (player->vitals.revival_ticks > 0 && game_tick(game) - player->tended_at <= 1) {
        /* Help that has arrived in time is allowed to finish. */
    } else if (game_tick(game) < player->vitals.stage_end) {
        player->vitals.revival_ticks = 0;
    } else if (falling_can_rise(game, player)) {
        player->hero.risen_stratum = stratum_of(game);
        player->hero.fuel_ticks = 0;
        falling_revive(game, player, EVENT_RISE);
    } else {
        player->vitals.revival_ticks = 0;
        become_wisp(game, player);
    }
}

void falling_deliver_lanterns(Game *game, Player *player) {
    if (player->hero.lanterns == 0 || !fire_is_lit(game, fire_near(game, player_position(player), 0))) {
        return;
    }
    for (size_t i = 0; i < game->players.count && player->hero.lanterns > 0; i++) {
        Player *wisp = game->players.items[i];
        if (wisp->hero.life == LIFE_WISP) {
            player->hero.lanterns--;
            player_place(game, wisp, player_position(player), player->hero.body.heading);
            falling_revive(game, wisp, EVENT_RETURN);
        }
    }
}

/* Whether a wisp's player is still there, and all who stand have long been idle in the maze. */
static bool is_deserted(const Game *game) {
    bool is_waited_for = false;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (player_has_run(player) &&
            (player->hero.is_in_camp || game_tick(game) - player->last_active < DESERTED_TICKS)) {
            return false;
        }
        is_waited_for |= player->hero.life == LIFE_WISP && !player_is_idle(game, player);
    }
    return is_waited_for;
}

static void wake_in_camp(Game *game, const Party *party) {
    camp_pitch(game, game->expedition.depth);
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        Hero *hero = seat->player ? &seat->player->hero : &seat->hero;
        /* Those who are away pay too, or they would bring the whole score back with them. */
        if (hero->world == game->world && hero_is_in_run(hero)) {
            hero->score /= 2;
            if (seat->player) {
                camp_place(game, seat->player);
                game_announce(game, seat->player, EVENT_RETURN, 0, THING_CAMPFIRE);
            }
        }
    }
}

void falling_end_run(Game *game) {
    const Party *party = game->parties.items[0];
    bool has_heroes = false;
    bool stands = false;
    bool has_won = false;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        stands |= player_is_alive(player) || (player_has_run(player) && falling_can_rise(game, player));
        has_heroes |= hero_is_in_run(&player->hero);
        has_won |= hero_is_in_run(&player->hero) && player->hero.winning_score > 0;
    }
    if ((stands && !is_deserted(game)) || party_awaited_survivor(game, party) ||
        has_just_left(game, party, true, BREAKING_OFF_TICKS)) {
        return;
    }
    if (has_heroes && !has_won && game_tier_has(game, CAMPS_FORGIVE)) {
        wake_in_camp(game, party);
        return;
    }
    game->expedition.phase = has_heroes ? JOURNEY_OVER : game->expedition.phase;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (player_has_run(player) || player_is_moving(player)) {
            player->hero.life = LIFE_DEAD;
            player->hero.body.velocity = (Offset){0};
            player->vitals.stage_end = 0;
            player->vitals.revival_ticks = 0;
            game_announce(game, player, EVENT_DEATH, player->hero.score, player->vitals.hurt.cause);
        }
    }
}
