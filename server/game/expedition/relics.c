#include "server/game/expedition/relics.h"

#include "server/game/core/party.h"

/* A relic that shares a style with the hero's build is this much likelier, so that builds come together. */
#define KINDRED_WEIGHT 2

static uint32_t weight_of(const Player *player, ThingKind kind, const Build *passed_over) {
    const Build *build = &player->hero.build;
    uint32_t styles = thing_row(kind)->styles;
    if (!thing_is(kind, CATEGORY_RELIC) || build_has(build, kind) || build_has(passed_over, kind) ||
        (styles & STYLES_FOR_MATES && player->party->member_count < 2)) {
        return 0;
    }
    return styles & build_styles(build) ? KINDRED_WEIGHT : 1;
}

static ThingKind draw(const Player *player, const Build *passed_over, Random *random) {
    ThingKind drawn = THING_NONE;
    uint32_t total = 0;
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        uint32_t weight = weight_of(player, kind, passed_over);
        total += weight;
        drawn = weight > 0 && random_next(random) % total < weight ? kind : drawn;
    }
    return drawn;
}

void relics_deal(const Game *game, Player *player) {
    Hero *hero = &player->hero;
    uint64_t seed = hash_add(hash_add(game_seed(game), hero->relic_depth), player->party_index);
    seed = hash_add(seed, build_count_of(&hero->build, CATEGORY_RELIC));
    Build passed_over = {0};
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        seed = hash_add(seed, hero->dealt[i]);
        build_add(&passed_over, hero->dealt[i]);
    }
    Random random = {seed};
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        ThingKind drawn = draw(player, &passed_over, &random);
        /* Deep in an endless run there may be no others. */
        if (drawn != THING_NONE) {
            hero->dealt[i] = drawn;
            build_add(&passed_over, drawn);
        }
    }
}

static void deal_what_is_owed(const Game *game, Player *player) {
    if (player->hero.relics_owed > 0 && player->hero.dealt[0] == THING_NONE) {
        player->hero.relics_owed--;
        relics_deal(game, player);
    }
}

void relics_arrive(const Game *game, Player *player) {
    Hero *hero = &player->hero;
    Depth depth = hero->body.position.depth;
    if (depth > MAX(hero->relic_depth, 1)) {
        hero->relic_depth = depth;
        hero->relics_owed = (uint8_t)MIN(hero->relics_owed + 1, BUILD_SIZE);
        deal_what_is_owed(game, player);
    }
}

/* Held, on offer and owed. */
static int relics_of(const Hero *hero) {
    return (int)build_count_of(&hero->build, CATEGORY_RELIC) + (hero->dealt[0] != THING_NONE) +
           hero->relics_owed;
}

void relics_catch_up(const Game *game, Player *player) {
    Hero *hero = &player->hero;
    hero->relic_depth = hero->body.position.depth;
    const List *seats = &player->party->seats;
    for (size_t i = 0; i < seats->count; i++) {
        const Hero *mate = seat_hero(seats->items[i]);
        if (mate && mate->world == game->world && hero_is_in_run(mate)) {
            /* The camp that a mate has gone on to will deal to this hero too. */
            int lack = relics_of(mate) - (mate->relic_depth > hero->relic_depth) - relics_of(hero);
            hero->relics_owed = (uint8_t)MIN(hero->relics_owed + MAX(lack, 0), BUILD_SIZE);
        }
    }
}

void relics_step(Game *game, Player *player) {
    deal_what_is_owed(game, player);
}
