#include "server/game/expedition/choosing.h"

#include "common/protocol/card_terms.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/expedition/camp_wares.h"
#include "server/game/expedition/relics.h"
#include "server/game/expedition/shrines.h"

Offer choosing_offer(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    Offer offer = {0};
    if (!game->rules->has_camps || !player_is_alive(player)) {
        return offer;
    }
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        offer_add(&offer, hero->dealt[i], 0);
    }
    int shrine = hero->is_in_camp ? -1 : shrines_at_hand(game, player);
    if (shrine >= 0) {
        shrines_offer(game, hero, shrine, &offer);
    }
    for (int place = 0; !hero->is_calling_settled && calling_at(place) != THING_NONE; place++) {
        offer_add(&offer, calling_at(place), 0);
    }
    if (hero->is_in_camp) {
        camp_wares_offer(game, hero, &offer);
    }
    return offer;
}

static Means means_of(const Game *game, const Hero *hero) {
    int gloam_ticks = game->expedition.gloam_at - game->expedition.elapsed_ticks;
    return (Means){hero->treasure, hero->health, hero_full_health(hero, game->rules), hero->fuel_ticks,
                   (gloam_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND};
}

void choosing_grant(Game *game, Player *player, Card card) {
    const ThingRow *row = thing_row(card.thing);
    Item item = {
        .kind = card.thing, .position = player_position(player), .amount = (uint16_t)row->item.amount};
    game_announce(game, player, EVENT_CHOICE, card.price, item.kind);
    (row->category == CATEGORY_WEAPON ? behaviour_take_weapon : behaviour_of(item.kind)->touch)(game, player,
                                                                                                &item);
    if (row->deals_relics) {
        relics_deal(game, player);
    }
}

bool choosing_can_pick(const Game *game, const Player *player, ThingKind thing) {
    Offer offer = choosing_offer(game, player);
    const Card *card = offer_find(&offer, thing);
    return card && !card_terms_obstacle(*card, means_of(game, &player->hero), game->rules);
}

bool choosing_pick(Game *game, Player *player, ThingKind thing) {
    if (!choosing_can_pick(game, player, thing)) {
        return false;
    }
    Hero *hero = &player->hero;
    Offer offer = choosing_offer(game, player);
    const Card *card = offer_find(&offer, thing);
    player->last_active = game_tick(game);
    hero->treasure -= card->price;
    if (thing_is(thing, CATEGORY_RELIC)) {
        memset(hero->dealt, 0, sizeof hero->dealt);
    } else if (thing_is(thing, CATEGORY_CALLING)) {
        hero->is_calling_settled = !hero->is_in_camp;
    } else if (thing_is(thing, CATEGORY_BARGAIN)) {
        hero->bargained_at[shrines_at_hand(game, player)] = game->expedition.depth;
    }
    choosing_grant(game, player, *card);
    return true;
}

static size_t count_of_calling(const Game *game, ThingKind calling) {
    size_t count = 0;
    for (size_t i = 0; i < game->players.count; i++) {
        count += build_calling(&((const Player *)game->players.items[i])->hero.build) == calling;
    }
    return count;
}

void choosing_lend_calling(Game *game, Player *player) {
    if (build_calling(&player->hero.build) != THING_NONE) {
        return;
    }
    ThingKind rarest = calling_at(0);
    for (int place = 1; calling_at(place) != THING_NONE; place++) {
        rarest = count_of_calling(game, calling_at(place)) < count_of_calling(game, rarest)
                     ? calling_at(place)
                     : rarest;
    }
    choosing_grant(game, player, (Card){.thing = (uint16_t)rarest});
}

void choosing_step(Game *game, Player *player) {
    if (!player->hero.is_in_camp && player->hero.dealt[0] != THING_NONE) {
        choosing_pick(game, player, player->hero.dealt[0]);
    }
}

void choosing_settle(Game *game, Player *player) {
    Hero *hero = &player->hero;
    if (player_is_alive(player)) {
        hero->is_calling_settled = build_calling(&hero->build) != THING_NONE;
        hero->body.ability_ticks = 0;
        choosing_lend_calling(game, player);
        choosing_pick(game, player, hero->dealt[0]);
    }
}
