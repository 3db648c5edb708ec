#include "server/clients/knocks.h"

#include "server/clients/broadcast.h"
#include "server/clients/permissions.h"
#include "server/clients/player_name.h"
#include "server/game/core/leader.h"

#include <string.h>

#define KNOCK_TIMEOUT (60 * SECOND)
#define KNOCKS_MAX 1024

/* So that one machine cannot crowd out a friend. */
#define KNOCKS_PER_ADDRESS (KNOCKS_PER_PARTY / 2)

size_t knocks_at(const Server *server, const Party *party, const Knock *found[KNOCKS_PER_PARTY]) {
    size_t count = 0;
    for (size_t i = 0; i < server->knocks.count && count < KNOCKS_PER_PARTY; i++) {
        const Knock *knock = server->knocks.items[i];
        if (server->now < knock->until && strcmp(knock->party, party->name) == 0) {
            found[count++] = knock;
        }
    }
    return count;
}

/* Those that have run out go too. The rest keep their order. */
void knocks_remove(Server *server, uint64_t owner) {
    List *knocks = &server->knocks;
    size_t kept = 0;
    for (size_t i = 0; i < knocks->count; i++) {
        Knock *knock = knocks->items[i];
        if (knock->owner == owner || server->now >= knock->until) {
            free(knock);
        } else {
            knocks->items[kept++] = knock;
        }
    }
    knocks->count = kept;
}

static bool is_taken(const Server *server, const Party *party, const Knock *knock) {
    const Knock *others[KNOCKS_PER_PARTY];
    bool taken = false;
    for (size_t i = knocks_at(server, party, others); i-- > 0;) {
        taken |= player_names_look_alike(others[i]->name, knock->name);
    }
    for (size_t i = 0; i < party->seats.count && !taken; i++) {
        const Seat *seat = party->seats.items[i];
        taken = seat->owner != knock->owner && player_names_look_alike(seat->name, knock->name);
    }
    return taken;
}

static void tell_leader(Server *server, const Party *party, const Knock *knock) {
    const Seat *seat = NULL;
    for (size_t i = 0; i < party->seats.count && !(seat && seat->player); i++) {
        seat = party->seats.items[i];
    }
    bool leads = seat && seat->player && leader_of(seat->player->game, party) == seat;
    const RemoteClient *leader = leads ? clients_of_player(server, seat->player) : NULL;
    if (leader) {
        Problem line;
        problem_set(&line, "%s asks to %s your party. Answer under Party in the menu.",
                    player_name_quoted(knock->name).text, knock->role == ROLE_PLAYER ? "join" : "watch");
        broadcast_tell(server, leader, line.text);
    }
}

void knocks_add(Server *server, const RemoteClient *client, const Party *party) {
    Knock knock = {.owner = client->owner,
                   .role = client->hello.role,
                   .ip = client->origin.address.ip,
                   .until = server->now + KNOCK_TIMEOUT};
    size_t from_address = 0;
    for (size_t i = 0; i < server->knocks.count; i++) {
        Knock *other = server->knocks.items[i];
        if (server->now < other->until && other->owner == knock.owner && other->role == knock.role &&
            strcmp(other->party, party->name) == 0) {
            other->until = knock.until;
            return;
        }
        from_address +=
            server->now < other->until && other->owner != knock.owner && ip_same_group(other->ip, knock.ip);
    }
    knocks_remove(server, knock.owner);
    if (server->knocks.count >= KNOCKS_MAX ||
        (from_address >= KNOCKS_PER_ADDRESS && !origin_is_this_machine(client->origin)) ||
        knocks_at(server, party, (const Knock *[KNOCKS_PER_PARTY]){0}) == KNOCKS_PER_PARTY) {
        return;
    }
    text_copy(knock.party, sizeof knock.party, party->name);
    text_copy(knock.name, sizeof knock.name, client->hello.name);
    for (Random tags = {public_key_id(&client->key)}; is_taken(server, party, &knock);) {
        player_name_tag(knock.name, client->hello.name, &tags);
    }
    list_add(&server->knocks, duplicate(&knock, sizeof knock));
    /* One key that turns from party to party must not fill their screens. */
    static const Rate notice_rate = {.burst = 20, .interval = 500 * MILLISECOND};
    if (!permissions_of(server, client).muted &&
        token_bucket_take(&server->knock_notices, notice_rate, server->now)) {
        tell_leader(server, party, &knock);
    }
}
