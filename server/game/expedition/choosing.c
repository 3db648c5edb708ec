#include "server/game/expedition/choosing.h"

#include "server/game/behaviours/behaviour.h"

Offer choosing_offer(const Game *game, const Player *player) {
    const Hero *hero = &player->hero;
    Offer offer = {0};
    if (!game->rules->has_camps || !player_is_alive(player)) {
        return offer;
    }
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        offer_add(&offer, hero->dealt[i], 0);
    }
    return offer;
}

bool choosing_pick(Game *game, Player *player, ThingKind thing) {
    Hero *hero = &player->hero;
    Offer offer = choosing_offer(game, player);
    const Card *card = offer_find(&offer, thing);
    if (!card || card->price > hero->treasure) {
        return false;
    }
    player->last_active = game_tick(game);
    hero->treasure -= card->price;
    memset(hero->dealt, 0, sizeof hero->dealt);
    game_announce(game, player, EVENT_CHOICE, card->price, thing);
    behaviour_of(thing)->touch(game, player,
                               &(Item){.kind = thing,
                                       .position = player_position(player),
                                       .amount = (uint16_t)thing_row(thing)->item.amount});
    return true;
}

void choosing_settle(Game *game, Player *player) {
    choosing_pick(game, player, player->hero.dealt[0]);
}
