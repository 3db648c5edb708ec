#include "server/game/choice.h"

uint32_t worlds_choose(const Worlds *worlds, const Arrival *arrival) {
    const char *own = arrival->has_hero ? arrival->hero.party : "";
    const char *name = arrival->party[0] ? arrival->party : own;
    bool is_returning = own[0] && text_looks_alike(name, own);
    uint32_t open = 0;
    for (size_t i = 0; i < worlds->games.count; i++) {
        const Game *game = worlds->games.items[i];
        const Party *party = game->parties.count > 0 ? game->parties.items[0] : NULL;
        bool has_room = party && party->member_count < game->settings.party_size;
        if ((is_returning && game->world == arrival->hero.world) ||
            (name[0] && party && (has_room || is_returning) && text_looks_alike(name, party->name))) {
            return game->number;
        }
        open = open == 0 && !name[0] && has_room && party->name[0] == '#' ? game->number : open;
    }
    return open;
}
