#include "server/store/recording/capture.h"

#include "common/os/file.h"
#include "server/game/core/ghosts.h"
#include "server/game/staging.h"
#include "server/game/visible.h"
#include "server/store/formats.h"

#include <string.h>

_Static_assert(PLAYER_SLOTS <= RECORDED_PLAYERS_MAX, "a slot is a key in a recording");
_Static_assert(STAGING_SIZE <= sizeof((RecordedCommand){0}.order), "a recording holds a whole order");

static const char *const command_names[] = {
    [COMMAND_INPUT] = "input",     [COMMAND_JOIN] = "join",     [COMMAND_LEAVE] = "leave",
    [COMMAND_RESTART] = "restart", [COMMAND_MARK] = "mark",     [COMMAND_NEW_ROUND] = "new-round",
    [COMMAND_STAGE] = "stage",     [COMMAND_SETTLE] = "settle", [COMMAND_DROP] = "drop",
    [COMMAND_FOLLOW] = "follow",   [COMMAND_LEAD] = "lead",     [COMMAND_CHOOSE] = "choose",
    [COMMAND_GIVE_UP] = "give-up"};
_Static_assert(COUNT_OF(command_names) == COMMAND_KIND_COUNT, "each command needs a name");

#define PLAYERS_EXPECTED 1024

/* Room for what all of a squad's members see of its own. */
#define SIGNS_MAX (4 * SQUAD_SIZE)

typedef struct Capture {
    RowSink *sink;
    void *owner;
    uint32_t world;
    EntityId squad; /* 0 for what everybody sees. */
    size_t sign_count;
    EntityId signs[SIGNS_MAX];
} Capture;

static void capture_thing(void *owner, Entity entity, Position position) {
    const Capture *capture = owner;
    /* Zeroed whole, since the writer skips a row whose bytes have not changed. */
    RecordedThing thing;
    memset(&thing, 0, sizeof thing);
    thing.position.x = position.x;
    thing.position.y = position.y;
    thing.position.depth = position.depth;
    thing.heading = (Angle)(entity.heading << 8);
    thing.look = entity.look;
    thing.squad = capture->squad;
    thing.world = capture->world;
    capture->sink(capture->owner, TABLE_THINGS, (uint64_t)capture->squad << 32 | entity.id, &thing);
}

static void capture_sign(void *owner, Entity entity, Position position) {
    Capture *capture = owner;
    bool is_new = capture->sign_count < SIGNS_MAX;
    for (size_t i = 0; i < capture->sign_count; i++) {
        is_new &= capture->signs[i] != entity.id;
    }
    if (is_new) {
        capture->signs[capture->sign_count++] = entity.id;
        capture_thing(capture, entity, position);
    }
}

static void capture_squad(const Game *game, Player *const *squad, RowSink *sink, void *owner) {
    Capture capture = {.sink = sink, .owner = owner, .world = game->number};
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *player = squad[i];
        if (player) {
            capture.squad = capture.squad ? capture.squad : player->id;
            Entity entity = visible_player(game, player);
            RecordedPlayer row = {
                visible_status(game, player), entity.look, entity.shots, capture.squad, game->number, ""};
            memcpy(row.name, player->name, sizeof row.name);
            sink(owner, TABLE_PLAYERS, player->id, &row);
            visible_signs(game, player, capture_sign, &capture);
        }
    }
}

static void capture_game(const Game *game, RowSink *sink, void *owner) {
    for (size_t i = 0; i < game->parties.count; i++) {
        const Party *party = game->parties.items[i];
        for (size_t first = 0; first < party->capacity; first += SQUAD_SIZE) {
            capture_squad(game, party->members + first, sink, owner);
        }
    }
    Capture capture = {.sink = sink, .owner = owner, .world = game->number};
    for (size_t i = 0; i < game->vaults.count; i++) {
        const Vault *vault = game->vaults.items[i];
        sink(owner, TABLE_DOORS, cell_key(vault->doors.sector) + game->number,
             &(RecordedDoors){vault->doors, game->number});
        visible_in_vault(game, vault, capture_thing, &capture);
    }
    visible_in_hall(game, capture_thing, &capture);
    for (VisibleList list = 0; list < VISIBLE_LIST_COUNT; list++) {
        if (list != VISIBLE_PLAYERS && list != VISIBLE_GHOSTS) {
            visible_list(game, list, capture_thing, &capture);
        }
    }
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        const ActiveGhost *active = game->active_ghosts.items[i];
        GhostState state = ghost_state_at(active->state, game_tick(game));
        sink(owner, TABLE_GHOSTS, active->ghost.key + game->number,
             &(RecordedGhost){state, ghost_radius(&active->ghost, state, game_tick(game)), game->number,
                              active->shove});
    }
}

void capture_frame(const Worlds *worlds, RowSink *sink, void *owner) {
    capture_game(worlds->common, sink, owner);
    for (size_t i = 0; i < worlds->attended.count; i++) {
        if (worlds->attended.items[i] != worlds->common) {
            capture_game(worlds->attended.items[i], sink, owner);
        }
    }
}

void capture_events(GameEvents events, RowSink *sink, void *owner) {
    for (size_t i = 0; i < events.count; i++) {
        const GameEvent *event = &events.events[i];
        RecordedEvent row = {event->tick, event->amount, event->kind, event->thing, event->player, ""};
        memcpy(row.name, event->name, sizeof row.name);
        sink(owner, TABLE_EVENTS, event->player % RECORDED_PLAYERS_MAX, &row);
        if (event_is_marked(event->kind)) {
            sink(owner, TABLE_MARKS, 0, &row);
        }
    }
}

static void capture_other_command(const GameCommand *command, RowSink *sink, void *owner) {
    RecordedCommand row = {0};
    text_copy(row.kind, sizeof row.kind, command_names[command->kind]);
    if (command->kind == COMMAND_JOIN) {
        const Arrival *arrival = command->arrival;
        char *hero = arrival->has_hero ? hero_write(&arrival->hero) : NULL;
        row.world = command->world;
        row.owner = arrival->owner;
        text_copy(row.name, sizeof row.name, arrival->name);
        text_copy(row.party, sizeof row.party, arrival->party);
        text_copy(row.hero, sizeof row.hero, hero ? hero : "");
        free(hero);
    }
    text_copy(row.order, sizeof row.order, command->order ? command->order : "");
    sink(owner, TABLE_COMMANDS, command->slot, &row);
}

void capture_command(const GameCommand *command, RowSink *sink, void *owner) {
    if (command->kind == COMMAND_INPUT) {
        sink(owner, TABLE_INPUTS, command->slot, &command->input);
    } else {
        capture_other_command(command, sink, owner);
    }
}

char *capture_worlds(const Worlds *worlds) {
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    for (size_t i = 0; i <= worlds->games.count; i++) {
        SavedWorld *world = game_save(i == 0 ? worlds->common : worlds->games.items[i - 1]);
        char *line = saved_world_write(world);
        fprintf(out, "%s\n", line);
        free(line);
        saved_world_destroy(world);
    }
    fclose(out);
    return text;
}

/* Reads the line at `*text`, and moves on past it. NULL if it is no saved world. */
static SavedWorld *read_world_line(const char **text) {
    size_t length = strcspn(*text, "\n");
    SavedWorld *world = NULL;
    saved_world_read(*text, length, &world);
    *text += length + ((*text)[length] != '\0');
    return world;
}

Worlds *restore_worlds(RecordingReader *reader) {
    char *text = recording_read_world(reader);
    const char *rest = text ? text : "";
    SavedWorld *world = read_world_line(&rest);
    Game *common = world ? game_load(world, PLAYERS_EXPECTED, &(Problem){0}) : NULL;
    saved_world_destroy(world);
    Worlds *worlds = common ? worlds_create(common) : NULL;
    while (worlds && rest[0]) {
        world = read_world_line(&rest);
        if (!world || !worlds_load(worlds, world)) {
            worlds_destroy(worlds);
            worlds = NULL;
        }
        saved_world_destroy(world);
    }
    free(text);
    return worlds;
}

bool restore_command(RecordingTable table, uint64_t key, const void *row, GameCommand *command,
                     Arrival *arrival) {
    *command = (GameCommand){.kind = COMMAND_INPUT, .slot = (uint16_t)key, .arrival = arrival};
    if (table == TABLE_INPUTS) {
        command->input = *(const Input *)row;
        return key < PLAYER_SLOTS;
    }
    const RecordedCommand *recorded = row;
    while (command->kind < COMMAND_KIND_COUNT && strcmp(command_names[command->kind], recorded->kind) != 0) {
        command->kind++;
    }
    command->order = recorded->order;
    command->world = recorded->world;
    *arrival = (Arrival){.has_hero = recorded->hero[0] != '\0', .owner = recorded->owner};
    memcpy(arrival->name, recorded->name, sizeof arrival->name);
    memcpy(arrival->party, recorded->party, sizeof arrival->party);
    return key < PLAYER_SLOTS && command->kind < COMMAND_KIND_COUNT && text_is_plain_line(arrival->name) &&
           text_is_plain_line(arrival->party) &&
           (!arrival->has_hero ||
            hero_read(recorded->hero, strlen(recorded->hero), &arrival->hero) == FORMAT_READ);
}
