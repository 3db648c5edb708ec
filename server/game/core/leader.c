#include "server/game/core/leader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const Seat *leader_of(const Game *game, const Party *party) {
    for (size_t i = 0; i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        if (seat->player || seat_is_awaited(game, seat)) {
            return seat;
        }
    }
    return NULL;
}

bool leader_keeps_out_strangers(const Party *party, bool is_public) {
    return party->is_locked ||
           (is_public && party->has_set_out && !party->is_unlocked && !party_name_is_open(party->name));
}

bool leader_consents(const Party *party, uint64_t owner, bool is_public) {
    const Seat *seat = party_seat(party, owner);
    return seat && (seat->is_admitted || seat->is_removed) ? !seat->is_removed
                                                           : !leader_keeps_out_strangers(party, is_public);
}

/* Having looked in earlier is no pass. Those who led before the leader keep theirs, and so does anybody whom
 * the leader let in and who has yet to come. */
static void close_to_those_who_left(const Game *game, Party *party) {
    const Seat *leader = leader_of(game, party);
    bool is_junior = false;
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        seat->is_admitted &= !is_junior || seat->player || seat_is_awaited(game, seat) || !seat->has_hero;
        is_junior |= seat == leader;
    }
}

void leader_note_departure(const Game *game, Party *party) {
    if (!party->has_set_out && !party->is_locked) {
        close_to_those_who_left(game, party);
    }
    party->has_set_out = true;
}

LeaderOrder leader_order(PartyAction action, uint64_t owner, const char *name) {
    LeaderOrder order;
    snprintf(order.text, sizeof order.text, "%s %" PRIx64 " %s", party_action_name(action), owner, name);
    return order;
}

static void move_seat(Party *party, Seat *seat, bool to_front) {
    List *seats = &party->seats;
    size_t index = 0;
    while (seats->items[index] != seat) {
        index++;
    }
    for (size_t end = to_front ? 0 : seats->count - 1; index != end;
         index = to_front ? index - 1 : index + 1) {
        seats->items[index] = seats->items[to_front ? index - 1 : index + 1];
    }
    seats->items[index] = seat;
}

static void remove_seat(Party *party, Seat *seat) {
    seat->is_removed = true;
    seat->is_admitted = seat->has_hero = false;
    seat->awaited_until = 0;
    move_seat(party, seat, false);
}

bool leader_apply(Game *game, const Player *player, const char *order) {
    char text[sizeof(LeaderOrder)];
    text_copy(text, sizeof text, order);
    char *name = text;
    PartyAction action = party_action_named(text_split(&name, ' '));
    uint64_t owner = name ? strtoull(text_split(&name, ' '), NULL, 16) : 0;
    Party *party = player->party;
    Seat *seat = party_seat(party, owner);
    bool has_subject = owner && name && seat != player->seat;
    if (leader_of(game, party) != player->seat) {
        return false;
    }
    if (action == PARTY_LOCK) {
        if (!party->is_locked) {
            close_to_those_who_left(game, party);
        }
        party->is_locked = true;
    } else if (action == PARTY_UNLOCK) {
        party->is_locked = false;
        party->is_unlocked = party->has_set_out;
    } else if (action == PARTY_ADMIT && has_subject) {
        seat = party_give_seat(game, party, owner, name);
        seat->is_admitted = true;
        seat->is_removed = false;
    } else if (action == PARTY_REMOVE && has_subject) {
        remove_seat(party, party_give_seat(game, party, owner, name));
    } else if (action == PARTY_PROMOTE && has_subject && seat && seat->player) {
        move_seat(party, seat, true);
    } else {
        return false;
    }
    return true;
}
