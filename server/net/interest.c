#include "server/net/interest.h"

#include "server/game/party.h"
#include "server/game/vault.h"

#define HUNTERS_IN_ALL 28
#define GHOSTS_IN_ALL 24
#define ITEMS_IN_ALL 24

/* Past this, a search would cover too many of the crowd grid's squares. */
#define CROWD_RANGE (3 * CROWD_GRID_SIDE * FIXED_ONE)

/* A swollen ghost shows from further off, and its place on the shelf is a little stale. */
#define GHOST_RANGE (VIEW_DISTANCE + GHOST_BURST_RADIUS + FIXED_ONE)

_Static_assert(PLAYERS_IN_ALL + HUNTERS_IN_ALL + GHOSTS_IN_ALL + ITEMS_IN_ALL + 2 * SQUAD_SIZE + 1 <=
                   SNAPSHOT_MAX_ENTITIES,
               "everything listed must fit a snapshot");

typedef struct Gathering {
    const Game *game;
    Catalogue *catalogue;
    Interest interest;
    Position centre;
    size_t count;
    Entity entities[SNAPSHOT_MAX_ENTITIES];
} Gathering;

/* Hoare's selection: moves the nearest `wanted` to the front, in linear time. Returns how many those are. */
static size_t select_nearest(GridMatch *matches, size_t count, size_t wanted) {
    if (count <= wanted) {
        return count;
    }
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        uint32_t pivot = matches[wanted].square;
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (matches[left].square < pivot) {
                left++;
            }
            while (matches[right].square > pivot) {
                right--;
            }
            if (left <= right) {
                GridMatch swapped = matches[left];
                matches[left++] = matches[right];
                matches[right--] = swapped;
            }
        }
        low = right < (ptrdiff_t)wanted ? left : low;
        high = (ptrdiff_t)wanted < left ? right : high;
    }
    return wanted;
}

static size_t find_nearest(Gathering *gathering, const Shelf *shelf, Fixed range, size_t wanted) {
    GridMatch *matches = gathering->catalogue->matches;
    size_t count = grid_near(&shelf->grid, gathering->centre, range, matches, shelf->grid.count);
    return select_nearest(matches, count, wanted);
}

/* In a crowd, a little more than the range that held enough last time will do, however many stand beyond it.
 */
static size_t find_nearest_players(Gathering *gathering, size_t wanted) {
    const Catalogue *catalogue = gathering->catalogue;
    Fixed *range = gathering->interest.crowd_range;
    GridMatch *matches = catalogue->matches;
    size_t count = 0;
    if (*range > 0) {
        const Grid *grid = *range <= CROWD_RANGE && catalogue->crowd.count > 0 ? &catalogue->crowd
                                                                               : &catalogue->players.grid;
        count =
            select_nearest(matches, grid_near(grid, gathering->centre, *range, matches, grid->count), wanted);
    }
    if (count < wanted) {
        count = find_nearest(gathering, &catalogue->players, VIEW_DISTANCE, wanted);
    }
    uint32_t furthest = 0;
    for (size_t i = 0; i < count; i++) {
        furthest = MAX(furthest, matches[i].square);
    }
    Fixed ample = fixed_root((int64_t)furthest << 16) + 4 * BODY_SPEED;
    *range = count == wanted ? MIN(ample, VIEW_DISTANCE) : 0;
    return count;
}

static void add(Gathering *gathering, Entity entity, bool is_urgent) {
    entity.held = !is_urgent && (gathering->interest.sequence + entity.id) % HELD_PERIOD != 0;
    gathering->entities[gathering->count++] = entity;
}

static void gather_shelf(Gathering *gathering, const Shelf *shelf, Fixed range, size_t wanted) {
    size_t count = find_nearest(gathering, shelf, range, wanted >> gathering->interest.thrift);
    for (size_t i = 0; i < count; i++) {
        add(gathering, shelf->entities[gathering->catalogue->matches[i].index], true);
    }
}

static void gather_players(Gathering *gathering) {
    /* The squad is listed wherever it is. The subject is in the status instead. */
    const Player *subject = gathering->interest.subject;
    Player *const *squad = party_squad(subject);
    EntityId listed[SQUAD_SIZE] = {0};
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        listed[i] = squad[i] ? squad[i]->id : 0;
        if (squad[i] && squad[i] != subject) {
            Entity mate = entity_of_player(gathering->game, squad[i]);
            mate.details.is_mate = true;
            add(gathering, mate,
                position_within(gathering->centre, player_position(squad[i]), VIEW_DISTANCE));
        }
    }

    const Shelf *shelf = &gathering->catalogue->players;
    GridMatch *matches = gathering->catalogue->matches;
    size_t itself = player_has_run(subject);
    size_t count = find_nearest_players(gathering, (PLAYERS_IN_ALL >> gathering->interest.thrift) + itself);
    size_t urgent = select_nearest(matches, count, PLAYERS_ALWAYS + itself);
    for (size_t i = 0; i < count; i++) {
        const Entity *entity = &shelf->entities[matches[i].index];
        bool is_listed = false;
        for (size_t seat = 0; seat < SQUAD_SIZE; seat++) {
            is_listed |= listed[seat] == entity->id;
        }
        if (!is_listed) {
            add(gathering, *entity, i < urgent);
        }
    }
}

static void gather_signs(Gathering *gathering) {
    const Party *party = gathering->interest.subject->party;
    if (party->skylight_id && position_within(gathering->centre, party->skylight, VIEW_DISTANCE)) {
        add(gathering, entity_of_thing(party->skylight_id, THING_SKYLIGHT, POSE_READY, party->skylight, 0),
            true);
    }
    Player *const *squad = party_squad(gathering->interest.subject);
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        if (squad[i] && game_tick(gathering->game) < squad[i]->marker.until) {
            Entity marker =
                entity_of_thing(squad[i]->marker.id, THING_MARKER, POSE_READY, squad[i]->marker.position, 0);
            marker.details.variant = squad[i]->seat % PLAYER_COLOUR_COUNT;
            add(gathering, marker, true);
        }
    }
}

/* What there is to see of a room's content, if anything. */
static bool item_of_room(const Game *game, const Vault *vault, int index, Position middle, Entity *item) {
    const Room *room = &vault->rooms[index];
    Pose pose = room->spent ? POSE_SPENT : POSE_READY;
    Angle heading = (Angle)(side_opposite(vault->layout.gate.side) * ANGLE_QUARTER);
    switch (vault->filling.rooms[index].kind) {
    case ROOM_TRAP:
        *item = entity_of_thing(room->id, THING_TRAP, pose, middle, heading);
        return room->noticed;
    case ROOM_POTION:
        *item = entity_of_thing(room->id, THING_POTION, pose, middle, heading);
        return !room->spent;
    case ROOM_KEY:
        *item = entity_of_thing(room->id, THING_KEY, pose, middle, heading);
        return !room->spent;
    case ROOM_CHEST:
        *item = entity_of_thing(room->id, THING_CHEST, pose, middle, heading);
        return true;
    case ROOM_SPRING:
        pose = game_tick(game) < room->dry_until ? POSE_SPENT : POSE_READY;
        *item = entity_of_thing(room->id, THING_SPRING, pose, middle, heading);
        return true;
    case ROOM_EMPTY:
    case ROOM_GUARDS:
    case ROOM_KIND_COUNT:
        break;
    }
    return false;
}

static void gather_vaults(Gathering *gathering, Snapshot *snapshot) {
    Entity items[SNAPSHOT_VAULTS * (VAULT_MAX_ROOMS + 1)];
    GridMatch matches[COUNT_OF(items)];
    uint32_t count = 0;
    Cell cell = position_cell(gathering->centre);
    /* A view is as wide as a sector, so its corners lie in every sector that it touches. */
    for (int corner = 0; corner < 4; corner++) {
        Cell sector = sector_of(cell_shift(cell, corner % 2 * SECTOR_SIZE - SECTOR_SIZE / 2,
                                           corner / 2 * SECTOR_SIZE - SECTOR_SIZE / 2));
        const Vault *vault = vault_find(gathering->game, sector);
        if (!vault) {
            continue;
        }
        snapshot->head.doors[snapshot_vault_index(sector)] = vault->doors;
        for (int room = 0; room < vault->layout.room_count; room++) {
            if (!vault->rooms[room].revealed) {
                continue;
            }
            Position middle = cell_centre(vault_room_middle(&vault->layout, room));
            int64_t square = position_square(gathering->centre, middle);
            uint32_t first = count;
            count += square <= fixed_square(VIEW_DISTANCE) &&
                     item_of_room(gathering->game, vault, room, middle, &items[count]);
            if (square <= fixed_square(VIEW_DISTANCE) && room == vault->layout.room_count - 1) {
                items[count++] = entity_of_thing(vault->hole_id, THING_HOLE, POSE_READY, middle, 0);
            }
            for (; first < count; first++) {
                matches[first] = (GridMatch){first, (uint32_t)(square >> 16)};
            }
        }
    }
    size_t nearest = select_nearest(matches, count, ITEMS_IN_ALL >> gathering->interest.thrift);
    for (size_t i = 0; i < nearest; i++) {
        add(gathering, items[matches[i].index], true);
    }
}

static void copy_by_id(const Gathering *gathering, Snapshot *snapshot) {
    uint64_t order[SNAPSHOT_MAX_ENTITIES];
    for (size_t i = 0; i < gathering->count; i++) {
        uint64_t key = (uint64_t)gathering->entities[i].id << 32 | i;
        size_t place = i;
        for (; place > 0 && order[place - 1] > key; place--) {
            order[place] = order[place - 1];
        }
        order[place] = key;
    }
    uint16_t count = 0;
    for (size_t i = 0; i < gathering->count; i++) {
        /* Ids wrap, so in principle two things could share one. */
        const Entity *entity = &gathering->entities[(uint32_t)order[i]];
        if (count == 0 || snapshot->entities[count - 1].id != entity->id) {
            snapshot->entities[count++] = *entity;
        }
    }
    snapshot->head.entity_count = count;
}

void interest_gather(Snapshot *snapshot, const Game *game, Catalogue *catalogue, Interest interest) {
    Gathering gathering;
    gathering.game = game;
    gathering.catalogue = catalogue;
    gathering.interest = interest;
    gathering.centre = player_position(interest.subject);
    gathering.count = 0;
    gather_players(&gathering);
    gather_signs(&gathering);
    gather_shelf(&gathering, &catalogue->hunters, VIEW_DISTANCE, HUNTERS_IN_ALL);
    gather_shelf(&gathering, &catalogue->ghosts, GHOST_RANGE, GHOSTS_IN_ALL);
    gather_vaults(&gathering, snapshot);
    copy_by_id(&gathering, snapshot);
}
