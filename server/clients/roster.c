#include "server/clients/roster.h"

#include "server/clients/broadcast.h"
#include "server/clients/ignoring.h"
#include "server/clients/knocks.h"
#include "server/clients/player_name.h"
#include "server/game/arrival.h"
#include "server/game/core/leader.h"
#include "server/game/core/player.h"

#include <string.h>

typedef struct Entry {
    const char *name;
    uint64_t owner;
    MemberState state;
    Depth depth;
    RemoteClient *client; /* If they are playing or watching. */
} Entry;

typedef struct Entries {
    Entry *items;
    size_t count;
} Entries;

static MemberState state_of(const Game *game, const Seat *seat) {
    if (seat->player) {
        return player_is_idle(game, seat->player) ? MEMBER_IDLE : MEMBER_PLAYING;
    }
    return seat->is_removed              ? MEMBER_REMOVED
           : seat_is_awaited(game, seat) ? MEMBER_AWAITED
           : seat->has_hero              ? MEMBER_AWAY
                                         : MEMBER_ADMITTED;
}

/* Somebody who knocks or watches may have a seat too, and is listed once. */
static void add_entry(Entries *entries, size_t visitors, Entry entry) {
    for (size_t i = 0; i < visitors; i++) {
        if (entries->items[i].owner == entry.owner) {
            return;
        }
    }
    entries->items[entries->count++] = entry;
}

/* For the caller to free. */
static Entries list_entries(const Server *server, const Player *member) {
    const Party *party = member->party;
    const Knock *knocks[KNOCKS_PER_PARTY];
    size_t knock_count = knocks_at(server, party, knocks);
    Entries entries = {allocate(knock_count + server->spectators.count + party->seats.count, sizeof(Entry)),
                       0};
    for (size_t i = 0; i < knock_count; i++) {
        MemberState state = knocks[i]->role == ROLE_PLAYER ? MEMBER_ASKS_TO_PLAY : MEMBER_ASKS_TO_WATCH;
        add_entry(&entries, 0, (Entry){knocks[i]->name, knocks[i]->owner, state, 0, NULL});
    }
    for (size_t i = 0; i < server->spectators.count; i++) {
        RemoteClient *spectator = server->spectators.items[i];
        const Player *watched = worlds_player(server->worlds, spectator->watched);
        if (watched && watched->party == party) {
            add_entry(&entries, 0,
                      (Entry){spectator->hello.name, spectator->owner, MEMBER_WATCHING, 0, spectator});
        }
    }
    for (size_t i = 0, visitors = entries.count; i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        const Hero *hero = seat_hero(seat);
        add_entry(&entries, seat->player ? 0 : visitors,
                  (Entry){seat->name, seat->owner, state_of(member->game, seat),
                          hero ? hero->body.position.depth : 0,
                          seat->player ? clients_of_player(server, seat->player) : NULL});
    }
    return entries;
}

void roster_send(Server *server, const RemoteClient *client, uint16_t first_row) {
    const Player *player = client->player;
    const Party *party = player->party;
    const Seat *leader = leader_of(player->game, party);
    const Player *guide = arrival_guide(player->game, player);
    Entries entries = list_entries(server, player);
    ServerMessage message = {.kind = MESSAGE_ROSTER};
    Roster *roster = &message.roster;
    *roster = (Roster){.is_leader = leader == player->seat,
                       .is_locked = leader_keeps_out_strangers(party, server->options.is_public),
                       .members = (uint16_t)(party->member_count + party_awaited(player->game, party)),
                       .size = player->game->settings.party_size,
                       .follow_depth = guide ? player_position(guide).depth : 0,
                       .first_row = first_row < entries.count ? first_row : 0,
                       .total_rows = (uint16_t)MIN(entries.count, UINT16_MAX)};
    text_copy(roster->leader, sizeof roster->leader, leader->name);
    for (size_t i = roster->first_row; i < entries.count && roster->count < ROSTER_ROWS; i++) {
        RosterRow *row = &roster->rows[roster->count++];
        *row = (RosterRow){.state = entries.items[i].state,
                           .depth = entries.items[i].depth,
                           .is_ignored = ignoring_includes(client, entries.items[i].owner)};
        text_copy(row->name, sizeof row->name, entries.items[i].name);
    }
    free(entries.items);
    clients_send(server, client, &message);
}

/* Whoever is connected has the name, rather than somebody who had it and left. The name is NULL if nobody
 * has. */
static Entry find_entry(const Server *server, const Player *member, const char *name) {
    Entries entries = list_entries(server, member);
    Entry found = {0};
    for (const Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if ((!found.name || entry->client) && strcmp(entry->name, name) == 0) {
            found = *entry;
        }
    }
    free(entries.items);
    return found;
}

static bool follow(Server *server, const RemoteClient *client, Problem *refusal) {
    const Player *player = client->player;
    if (server->pause.is_on) {
        return problem_set(refusal, "The game is paused.");
    }
    if (!arrival_guide(player->game, player) || player->vitals.fall_tick) {
        return problem_set(refusal,
                           "You can go to your party only while you and a mate stand at different depths.");
    }
    Tick pause = arrival_follow_pause(player);
    if (pause > 0) {
        return problem_set(refusal, "You can go to your party again in %d seconds.",
                           (int)((pause + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND));
    }
    clients_apply(server, &(GameCommand){.kind = COMMAND_FOLLOW, .slot = client->slot});
    return true;
}

static void announce(Server *server, const RemoteClient *leader, PartyAction action, const char *name) {
    static const char *const deeds[PARTY_ACTION_COUNT] = {[PARTY_LOCK] = "locked the party",
                                                          [PARTY_UNLOCK] = "opened the party",
                                                          [PARTY_ADMIT] = "admitted ",
                                                          [PARTY_REMOVE] = "removed ",
                                                          [PARTY_PROMOTE] = "gave the lead to "};
    const Party *party = leader->player->party;
    Problem line;
    problem_set(&line, "%s %s%s.", player_name_quoted(leader->hello.name).text, deeds[action],
                name[0] ? player_name_quoted(name).text : "");
    log_event(server->log, LEVEL_INFO, "party",
              FIELDS(TEXT_FIELD("party", party->name), TEXT_FIELD("player", leader->hello.name),
                     TEXT_FIELD("action", party_action_name(action)), TEXT_FIELD("subject", name)),
              "in party %s, %s", player_name_quoted(party->name).text, line.text);
    broadcast_tell_party(server, party, line.text);
}

bool roster_act(Server *server, RemoteClient *client, const PartyRequest *request, Problem *refusal) {
    const Player *player = client->player;
    PartyAction action = request->action;
    if (action == PARTY_FOLLOW) {
        return follow(server, client, refusal);
    }
    const Seat *leader = leader_of(player->game, player->party);
    bool is_personal = action == PARTY_IGNORE || action == PARTY_UNIGNORE;
    if (leader != player->seat && !is_personal) {
        return problem_set(refusal, "Only the party's leader, %s, can do that.",
                           player_name_quoted(leader->name).text);
    }
    Entry subject =
        party_action_needs_name(action) ? find_entry(server, player, request->name) : (Entry){.name = ""};
    if (!subject.name) {
        return problem_set(refusal, "%s is not in your party, and has not asked to join it.",
                           player_name_quoted(request->name).text);
    }
    if (subject.client == client) {
        return problem_set(refusal, "That is you.");
    }
    if (is_personal) {
        return (action == PARTY_IGNORE ? ignoring_begin : ignoring_end)(server, client, subject.owner,
                                                                        subject.name, refusal);
    }
    if (action == PARTY_PROMOTE && !(subject.client && subject.client->player)) {
        return problem_set(refusal, "Only a member who is playing can lead.");
    }
    char name[NAME_SIZE];
    text_copy(name, sizeof name, subject.name);
    LeaderOrder order = leader_order(action, subject.owner, name);
    clients_apply(server, &(GameCommand){.kind = COMMAND_LEAD, .slot = client->slot, .order = order.text});
    clients_save_soon(server, player->game);
    knocks_remove(server, subject.owner);
    announce(server, client, action, name);
    if (action == PARTY_REMOVE && subject.client && subject.client->player) {
        clients_close(server, subject.client, DISCONNECT_REMOVED);
    }
    return true;
}
