#include "server/game/core/absence.h"

#include "server/game/core/hunter.h"
#include "server/game/core/item.h"

/* The fallen wait this long for a mate's link, even if others could come to them. */
#define SHORT_OUTAGE_TICKS TICKS_FROM_MS(10000)

/* Members who left within this time of each other broke off together. */
#define TOGETHER_TICKS TICKS_FROM_MS(30000)

static int32_t ticks_until(const Game *game, Tick tick) {
    return (int32_t)CLAMP(tick - game_tick(game), 0, CONDITION_TICKS_MAX);
}

Hero absence_hero(const Game *game, const Player *player) {
    const Vitals *vitals = &player->vitals;
    Hero hero = player->hero;
    hero.condition = (HeroCondition){
        .stored_at = game_tick(game),
        .stage_ticks = ticks_until(game, vitals->stage_end),
        .fall_ticks = vitals->fall_tick ? MAX(ticks_until(game, vitals->fall_tick), 1) : 0,
        .ghost_ticks = ticks_until(game, player->next_ghost_hurt),
        .roamer_ticks = player->next_roamer ? MAX(ticks_until(game, player->next_roamer), 1) : 0,
        .ticks_since_shot = (int32_t)CLAMP(game_tick(game) - vitals->shot_tick, 0, CONDITION_TICKS_MAX),
        .wound = vitals->hurt.cause,
        .is_ready = player->is_ready};
    return hero;
}

void absence_begin(Game *game, Player *player, bool link_failed) {
    Hero hero = absence_hero(game, player);
    Party *party = player->party;
    party_leave(game, player, &hero, link_failed);
    /* The fallen were waiting in vain before anybody knew. */
    Tick lost = CLAMP(game_tick(game) - player->last_input, 0, SILENCE_TICKS);
    for (size_t i = 0; link_failed && hero.life == LIFE_ALIVE && i < party->capacity; i++) {
        Player *mate = party->members[i];
        if (mate && mate->hero.life == LIFE_FALLEN) {
            mate->vitals.stage_end = MIN(mate->vitals.stage_end + lost,
                                         game_tick(game) + rules_fallen_ticks(game->rules, mate->hero.falls));
        }
    }
}

/* Otherwise the run would end if the first to come back to it were one who was down. */
static void await_those_who_left_together(const Game *game, Party *party) {
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        if (!seat->player && seat->has_hero && party->clock - seat->left_at <= TOGETHER_TICKS) {
            seat->awaited_until = party->kept_until = game_tick(game) + PARTY_WAIT_TICKS;
        }
    }
}

static void redirect_hunters(Game *game, EntityId from, EntityId to) {
    for (size_t i = 0; from && i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        hunter->prey = hunter->prey == from ? to : hunter->prey;
    }
}

void absence_end(Game *game, Player *player) {
    Seat *seat = player->seat;
    Party *party = player->party;
    Hero *hero = &player->hero;
    if (!seat->has_hero) {
        return;
    }
    /* After a crash, the hero that was stored by itself may be the later. */
    bool is_same_party = text_looks_alike(hero->party, party->name);
    if (is_same_party ? hero->condition.stored_at <= seat->hero.condition.stored_at
                      : game->rules->has_camps) {
        *hero = seat->hero;
    }
    HeroCondition *condition = &hero->condition;
    if (hero->life != LIFE_ALIVE && game_tick(game) >= seat->awaited_until) {
        condition->stage_ticks = (int32_t)MAX(condition->stage_ticks - (party->clock - seat->left_at), 0);
    }
    if (party->member_count == 1 && (hero->life != LIFE_ALIVE || condition->fall_ticks > 0)) {
        await_those_who_left_together(game, party);
    }
    redirect_hunters(game, seat->last_id, player->id);
}

void absence_resume(Game *game, Player *player, const HeroCondition *condition) {
    Tick now = game_tick(game);
    Vitals *vitals = &player->vitals;
    if (!condition->stored_at) {
        /* 0.1.0 stored none, and its heroes start afresh, once. */
        if (player->hero.life == LIFE_FALLEN) {
            vitals->stage_end = now + rules_fallen_ticks(game->rules, player->hero.falls);
        }
        return;
    }
    vitals->stage_end =
        condition->stage_ticks > 0 || !player_is_alive(player) ? now + condition->stage_ticks : 0;
    vitals->fall_tick = condition->fall_ticks && player_is_alive(player) ? now + condition->fall_ticks : 0;
    vitals->hurt.cause = condition->wound;
    vitals->shot_tick = MAX(now - condition->ticks_since_shot, 0);
    player->next_ghost_hurt = now + condition->ghost_ticks;
    player->next_roamer = condition->roamer_ticks ? now + condition->roamer_ticks : 0;
    player->is_ready = condition->is_ready;
}

bool absence_is_within(const Game *game, const Seat *seat, int ticks) {
    return seat_is_awaited(game, seat) && seat->awaited_until - game_tick(game) > PARTY_WAIT_TICKS - ticks;
}

bool absence_halts(const Game *game, const Party *party) {
    for (size_t i = 0; i < party->capacity; i++) {
        if (party->members[i] && player_is_alive(party->members[i])) {
            return false;
        }
    }
    return party_awaited_survivor(game, party) != NULL;
}

static bool holds_the_fallen(const Game *game, const Party *party) {
    if (game_tick(game) >= party->kept_until) {
        return false;
    }
    for (size_t i = 0; i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        if (absence_is_within(game, seat, SHORT_OUTAGE_TICKS) && seat->hero.life == LIFE_ALIVE) {
            return true;
        }
    }
    return absence_halts(game, party);
}

void absence_step(Game *game) {
    for (size_t i = game->parties.count; i-- > 0;) {
        Party *party = game->parties.items[i];
        if (party->member_count == 0) {
            if (game_tick(game) >= party->kept_until && !game->rules->has_camps) {
                party_disband(game, party);
            }
        } else if (!holds_the_fallen(game, party)) {
            party->clock++;
        } else {
            for (size_t index = 0; index < party->capacity; index++) {
                Player *member = party->members[index];
                if (member && member->hero.life == LIFE_FALLEN) {
                    member->vitals.stage_end++;
                }
            }
        }
    }
}

Party *absence_save(const Game *game, const Party *party) {
    Party *copy = party_copy(party);
    for (size_t i = 0; i < party->seats.count; i++) {
        const Player *player = ((const Seat *)party->seats.items[i])->player;
        Seat *seat = copy->seats.items[i];
        if (player) {
            seat->has_hero = true;
            seat->hero = absence_hero(game, player);
            seat->carried = player->carried;
            seat->is_left_behind = false;
            seat->left_at = party->clock;
            seat->awaited_until = copy->kept_until = game_tick(game) + PARTY_WAIT_TICKS;
        }
    }
    return copy;
}

bool absence_load(Game *game, const Party *saved) {
    if (!saved->name[0] || party_find(game, saved->name) ||
        (game->rules->has_camps && game->parties.count > 0)) {
        return false;
    }
    Party *party = party_copy(saved);
    party_add(game, party);
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        if (seat->carried != THING_NONE) {
            item_drop(game, seat->carried, seat->hero.body.position);
            seat->carried = THING_NONE;
        }
    }
    return true;
}
