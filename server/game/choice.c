#include "server/game/choice.h"

#include "server/game/core/leader.h"

PartyPlace choice_find_party(const Worlds *worlds, const char *name) {
    uint64_t hash = text_look_hash(name);
    const Game *game = worlds->common;
    const Party *party = id_map_get(&game->party_by_name, hash);
    for (size_t i = 0; !party && name[0] && i < worlds->games.count; i++) {
        game = worlds->games.items[i];
        party = id_map_get(&game->party_by_name, hash);
    }
    return (PartyPlace){party ? game : NULL, party};
}

static bool is_expecting(PartyPlace place, const PartyWish *wish) {
    return place.party->member_count > 0 ||
           (wish->links_may_return && party_awaited(place.game, place.party) > 0);
}

/* A place is kept for each member who is awaited. */
static ChoiceResult judge(PartyPlace place, const PartyWish *wish) {
    const Party *party = place.party;
    const Seat *seat = party_seat(party, wish->arrival->owner);
    bool has_place = seat && seat_is_awaited(place.game, seat);
    size_t kept = has_place || !is_expecting(place, wish) ? 0 : party_awaited(place.game, party);
    return party->member_count + kept >= place.game->settings.party_size    ? CHOICE_FULL
           : !leader_consents(party, wish->arrival->owner, wish->is_public) ? CHOICE_NEEDS_CONSENT
                                                                            : CHOICE_MADE;
}

/* Whether a stranger would find the party near where their own hero is, or where any hero starts. */
static bool is_within_reach(PartyPlace place, Depth depth) {
    if (place.game->rules->has_camps) {
        return place.game->expedition.depth <= 1 || place.game->expedition.phase == JOURNEY_OVER;
    }
    for (size_t i = 0; i < place.party->capacity; i++) {
        const Player *member = place.party->members[i];
        if (member && player_is_alive(member) &&
            (player_position(member).depth < depth || player_position(member).depth > depth + NEAR_DEPTHS)) {
            return false;
        }
    }
    return true;
}

/* All who can reach a server that is not public are taken for friends, and put together at any depth.
 * A host's guests have come for the host, whatever that party is called. */
static PartyPlace find_open_party(const Worlds *worlds, const PartyWish *wish) {
    const Arrival *arrival = wish->arrival;
    Depth depth = arrival->has_hero && hero_is_in_run(&arrival->hero) ? arrival->hero.body.position.depth : 1;
    PartyPlace hosts = wish->host ? (PartyPlace){wish->host->game, wish->host->party} : (PartyPlace){0};
    if (hosts.party && judge(hosts, wish) == CHOICE_MADE) {
        return hosts;
    }
    for (size_t g = 0; g < worlds->attended.count; g++) {
        const Game *game = worlds->attended.items[g];
        for (size_t i = 0; i < game->parties.count; i++) {
            PartyPlace place = {game, game->parties.items[i]};
            if (party_name_is_open(place.party->name) && place.party->member_count > 0 &&
                place.party->member_count < game->settings.party_size && judge(place, wish) == CHOICE_MADE &&
                (!wish->is_public || is_within_reach(place, depth))) {
                return place;
            }
        }
    }
    return (PartyPlace){0};
}

/* How far the run has come that the party keeps for them, where there are camps. 0 if it keeps none, or one
 * that has not begun. */
static Depth depth_of_run(PartyPlace place, uint64_t owner) {
    const Seat *seat = place.party ? party_seat(place.party, owner) : NULL;
    const Expedition *run = seat ? &place.game->expedition : NULL;
    bool has_begun = run && (run->phase == JOURNEY_DEPTH || (run->phase == JOURNEY_CAMP && run->depth > 1));
    return has_begun && seat->has_hero && seat->hero.world == place.game->world ? run->depth : 0;
}

static PartyChoice choose(PartyPlace place, const char *name, const PartyWish *wish) {
    PartyChoice choice = {.result = place.party ? judge(place, wish) : CHOICE_MADE, .place = place};
    text_copy(choice.name, sizeof choice.name, place.party ? place.party->name : name);
    return choice;
}

/* A named party is theirs until they say otherwise. An open one is only worth going back to for its people or
 * its run. */
static PartyChoice choose_unnamed(const Worlds *worlds, const PartyWish *wish, PartyPlace own) {
    const Arrival *arrival = wish->arrival;
    const char *name = arrival->has_hero ? arrival->hero.party : "";
    bool has_camps = worlds->common->rules->has_camps;
    bool is_open = party_name_is_open(name);
    const Seat *seat = own.party ? party_seat(own.party, arrival->owner) : NULL;
    /* Where each party has a world, an open one that does not know them has nothing of theirs. */
    bool is_theirs = seat ? !seat->is_removed : name[0] && !(has_camps && is_open);
    PartyChoice back = choose(own, name, wish);
    is_theirs &= back.result == CHOICE_MADE || !(is_open || wish->joins_anyway);
    bool has_run = has_camps ? depth_of_run(own, arrival->owner) > 0 : hero_is_in_run(&arrival->hero);
    if (is_theirs && (!is_open || has_run || (own.party && is_expecting(own, wish)))) {
        return back;
    }
    PartyPlace open = find_open_party(worlds, wish);
    return is_theirs && !open.party ? back : choose(open, NEW_OPEN_PARTY, wish);
}

PartyChoice choice_of_party(const Worlds *worlds, const PartyWish *wish) {
    const Arrival *arrival = wish->arrival;
    const char *name = arrival->party;
    PartyPlace own = choice_find_party(worlds, arrival->has_hero ? arrival->hero.party : "");
    /* Only the server gives out open parties' names. */
    PartyChoice choice = name[0] ? choose(choice_find_party(worlds, name),
                                          party_name_is_open(name) ? NEW_OPEN_PARTY : name, wish)
                                 : choose_unnamed(worlds, wish, own);
    Depth depth = own.party != choice.place.party ? depth_of_run(own, arrival->owner) : 0;
    const Expedition *run = choice.place.game ? &choice.place.game->expedition : NULL;
    Depth new_depth = run && run->phase != JOURNEY_OVER ? MAX(run->depth, 1) : 1;
    choice.left = depth > 0 ? own : (PartyPlace){0};
    /* Asked before any leader is, who would otherwise admit somebody who may not come. */
    if (depth > new_depth && !wish->joins_anyway && choice.result != CHOICE_FULL &&
        depth_of_run(choice.place, arrival->owner) == 0) {
        choice.result = CHOICE_LEAVES_DEEPER_RUN;
    }
    return choice;
}
