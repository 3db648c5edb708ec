#include "server/clients/runs.h"

#include "server/clients/admission.h"
#include "server/clients/player_name.h"
#include "server/game/core/party.h"

#include <inttypes.h>
#include <string.h>

ScoreRow runs_score_row(const Player *player) {
    ScoreRow row = {.score = player->hero.score,
                    .kills = player->hero.kills,
                    .level = player->hero.level,
                    .depth = player_position(player).depth,
                    .is_won = player->hero.winning_score > 0};
    text_copy(row.name, sizeof row.name, player->name);
    return row;
}

/* Whether the player has a part in this run's win or end, and not in an earlier one's. */
static bool has_just_finished(const Player *player) {
    return player && player->hero.world == player->game->world &&
           player->hero.life == (player->game->expedition.phase == JOURNEY_OVER ? LIFE_DEAD : LIFE_ALIVE);
}

/* Names as many members as fit, and counts the rest. */
static void list_members(const Party *party, char name[NAME_SIZE]) {
    size_t length = 0;
    unsigned others = 0;
    for (size_t i = 0; i < party->seats.count; i++) {
        const Player *member = ((const Seat *)party->seats.items[i])->player;
        if (!has_just_finished(member)) {
            continue;
        }
        if (length == 0 || (others == 0 && length + strlen(member->name) + sizeof ",  +9999" <= NAME_SIZE)) {
            length +=
                (size_t)snprintf(name + length, NAME_SIZE - length, "%s%s", length ? ", " : "", member->name);
        } else {
            others++;
        }
    }
    if (others > 0 && length + sizeof " +9999" <= NAME_SIZE) {
        snprintf(name + length, NAME_SIZE - length, " +%u", others);
    }
}

static void add_mates(RunRecord *run, const Player *player) {
    const Party *party = player->party;
    for (size_t i = 0; i < party->capacity; i++) {
        const Player *mate = party->members[i];
        if (mate != player && has_just_finished(mate)) {
            run->row.kills = (uint32_t)MIN((uint64_t)run->row.kills + mate->hero.kills, UINT32_MAX);
            run->treasure = MAX(run->treasure, mate->hero.treasure);
            run->seconds = MAX(run->seconds, mate->hero.age / TICKS_PER_SECOND);
            run->is_staged |= mate->hero.is_staged;
        }
    }
    list_members(party, run->row.name);
}

static bool is_first_to_finish(const Player *player) {
    const List *seats = &player->party->seats;
    size_t i = 0;
    while (i < seats->count && !has_just_finished(((const Seat *)seats->items[i])->player)) {
        i++;
    }
    return i == seats->count || seats->items[i] == player->seat;
}

void runs_finish(Server *server, const RemoteClient *client, uint64_t seed) {
    const Player *player = client->player;
    bool is_shared = player->game->rules->has_camps;
    PlayerRecord record = admission_record(client);
    if (is_shared && !is_first_to_finish(player)) {
        store_put_player(server->store, &record);
        return;
    }
    RunRecord run = {runs_score_row(player),
                     player->hero.treasure,
                     player->hero.age / TICKS_PER_SECOND,
                     seed,
                     player->hero.is_staged,
                     .board = game_board(player->game)};
    if (player_is_alive(player)) {
        run.row.score = player->hero.winning_score;
    } else {
        run.earlier_score = player->hero.winning_score;
    }
    if (is_shared) {
        add_mates(&run, player);
    }
    store_finish_run(server->store, &record, &run, client->ticket);
    server->counts.runs += run.earlier_score == 0;
    Fingerprint fingerprint = public_key_fingerprint(&client->key);
    log_event(server->log, LEVEL_INFO, "run",
              FIELDS(TEXT_FIELD("player", run.row.name), TEXT_FIELD("key", fingerprint.text),
                     TEXT_FIELD("party", player->party->name), TEXT_FIELD("mode", player->game->rules->name),
                     NUMBER_FIELD("tier", tier_row(run.board.tier)->number),
                     NUMBER_FIELD("score", run.row.score), NUMBER_FIELD("depth", run.row.depth),
                     NUMBER_FIELD("hero_level", run.row.level), NUMBER_FIELD("kills", run.row.kills),
                     NUMBER_FIELD("treasure", run.treasure), NUMBER_FIELD("seconds", run.seconds),
                     NUMBER_FIELD("staged", run.is_staged), NUMBER_FIELD("won", run.row.is_won)),
              "%s %s a %srun with %" PRId64 " points at depth %d", player_name_quoted(run.row.name).text,
              player_is_alive(player) ? "won" : "ended", run.is_staged ? "staged " : "", run.row.score,
              run.row.depth);
}

void runs_show_scores(Server *server, const RemoteClient *client, const ScoreTable *scores) {
    ServerMessage message = {.kind = MESSAGE_RUN_STORED, .scores = *scores};
    clients_send(server, client, &message);
    const Player *player = client->player;
    for (size_t i = 0; player && player->game->rules->has_camps && i < player->party->capacity; i++) {
        const Player *mate = player->party->members[i];
        const RemoteClient *other = mate && mate != player ? clients_of_player(server, mate) : NULL;
        if (other && (!hero_is_in_run(&mate->hero) || mate->hero.winning_score > 0)) {
            clients_send(server, other, &message);
        }
    }
}
