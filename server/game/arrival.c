#include "server/game/arrival.h"

#include "server/game/core/absence.h"
#include "server/game/core/spawn.h"
#include "server/game/core/vault.h"

/* Or it would be a way out of any fight. */
#define FOLLOW_PAUSE_TICKS TICKS_FROM_MS(60000)

/* A member of the same depth who already stands in this round's maze, or NULL. */
static const Player *placed_member(const Game *game, const Player *player) {
    for (size_t index = 0; index < player->party->capacity; index++) {
        const Player *member = player->party->members[index];
        if (member && member != player && member->hero.world == game->world && player_has_run(member) &&
            player_position(member).depth == player_position(player).depth) {
            return member;
        }
    }
    return NULL;
}

void arrival_carry_into_round(Game *game, Player *player) {
    const Player *member = placed_member(game, player);
    spawn_player(game, player,
                 member ? spawn_near(game, player_position(member), NULL)
                        : spawn_far(game, player_position(player).depth));
}

/* A living mate, present or awaited, or NULL. */
static const Hero *living_mate(const Game *game, const Player *player) {
    const Player *survivor = party_survivor(player);
    return survivor ? &survivor->hero : party_awaited_survivor(game, player->party);
}

static bool is_far_below(const Hero *mate, Depth depth) {
    return mate->body.position.depth > depth + NEAR_DEPTHS;
}

/* Naming a party is asking to be with it. */
static bool may_be_taken_to(const Player *player, const Hero *mate, Depth depth) {
    return !is_far_below(mate, depth) || !party_name_is_open(player->party->name);
}

/* A hero that is taken far down could not last at its own level. */
static void go_to(Game *game, Player *player, const Hero *mate) {
    Hero *hero = &player->hero;
    if (is_far_below(mate, hero->body.position.depth) && mate->experience > hero->experience &&
        player_is_alive(player)) {
        int16_t full_health = hero_full_health(hero, game->rules);
        hero->experience = mate->experience;
        hero->level = MAX(hero->level, mate->level);
        hero_heal(hero, game->rules, hero_full_health(hero, game->rules) - full_health);
    }
    spawn_player(game, player, spawn_near(game, mate->body.position, NULL));
}

void arrival_begin(Game *game, Player *player, bool is_newcomer) {
    Position death = player_position(player);
    bool died_here = player->hero.world == game->world;
    const Hero *mate = living_mate(game, player);
    player->hero = hero_new(game->rules);
    text_copy(player->hero.party, sizeof player->hero.party, player->party->name);
    player->hero.is_staged = game->is_staged;
    player->next_roamer = 0;
    if (!mate || (is_newcomer && !may_be_taken_to(player, mate, 1))) {
        spawn_player(game, player, spawn_far(game, 1));
    } else if (is_newcomer && is_far_below(mate, 1)) {
        go_to(game, player, mate);
    } else {
        spawn_player(game, player, spawn_near(game, mate->body.position, died_here ? &death : NULL));
    }
}

/* Nobody keeps a place that they had from another party, and nobody is taken up unasked. */
static void change_party(Game *game, Player *player) {
    const Seat *seat = player->seat;
    const Hero *mate = living_mate(game, player);
    Depth depth = player_position(player).depth;
    if (seat->has_hero && seat->hero.world == game->world && seat->hero.body.position.depth == depth &&
        !seat->is_left_behind && !vault_has_closed_on(game, seat->hero.body.position)) {
        spawn_player(game, player, seat->hero.body.position);
    } else if (mate && mate->body.position.depth >= depth && may_be_taken_to(player, mate, depth)) {
        go_to(game, player, mate);
    } else {
        spawn_player(game, player, spawn_far(game, depth));
    }
}

/* A party that has forgotten them cannot say whether it went down from where they were. */
static bool was_left_behind(const Player *player, const Hero *mate) {
    Depth depth = player_position(player).depth;
    return mate && mate->body.position.depth > depth &&
           (player->seat->has_hero ? player->seat->is_left_behind : may_be_taken_to(player, mate, depth));
}

void arrival_resume(Game *game, Player *player) {
    Hero *hero = &player->hero;
    HeroCondition condition = hero->condition;
    Position position = player_position(player);
    const Hero *mate = living_mate(game, player);
    bool is_unhurt = player_is_alive(player) && condition.fall_ticks == 0;
    bool is_somewhere_new = false;
    /* The weapon's numbers may have changed since the hero was stored. */
    hero->body.ammo = (uint16_t)MIN(hero->body.ammo, hero_stats(hero, game->rules).magazine);
    hero->body.stowed_ammo =
        (uint16_t)MIN(hero->body.stowed_ammo, hero_stats(hero, game->rules).stowed.magazine);
    player->input.hand = hero->body.hand;
    /* So may the mode. */
    hero->is_in_camp = false;
    /* Another party is no way to be carried to help. */
    if (!text_looks_alike(hero->party, player->party->name) && is_unhurt) {
        change_party(game, player);
        is_somewhere_new = player_position(player).depth > position.depth;
    } else if (text_looks_alike(hero->party, player->party->name) && was_left_behind(player, mate)) {
        go_to(game, player, mate);
        is_somewhere_new = true;
    } else if (hero->world != game->world) {
        arrival_carry_into_round(game, player);
        is_somewhere_new = true;
    } else if (vault_has_closed_on(game, position)) {
        spawn_player(game, player, spawn_near(game, position, NULL));
    } else {
        player_place(game, player, position, hero->body.heading);
    }
    /* They have what they would have had by staying. */
    if (is_somewhere_new && is_unhurt) {
        condition.stage_ticks = game->rules->protection_ticks;
    }
    absence_resume(game, player, &condition);
}

const Player *arrival_guide(const Game *game, const Player *player) {
    const List *seats = &player->party->seats;
    for (size_t i = 0; !game->rules->has_camps && player_is_alive(player) && i < seats->count; i++) {
        const Player *mate = ((const Seat *)seats->items[i])->player;
        if (mate && player_is_alive(mate) && player_position(mate).depth != player_position(player).depth) {
            return mate;
        }
    }
    return NULL;
}

Tick arrival_follow_pause(const Player *player) {
    return MAX(player->seat->next_follow - player->party->clock, 0);
}

bool arrival_follow(Game *game, Player *player) {
    const Player *guide = arrival_guide(game, player);
    if (!guide || arrival_follow_pause(player) > 0 || player->vitals.fall_tick) {
        return false;
    }
    player->seat->next_follow = player->party->clock + FOLLOW_PAUSE_TICKS;
    go_to(game, player, &guide->hero);
    return true;
}
