#include "server/store/formats.h"

#include "server/game/core/party.h"
#include "server/migrations/stored_v1.h"
#include "server/store/document.h"

#include <sodium.h>
#include <string.h>

/* Raise it only for a change that an older release would misread. A new field with a default needs none. */
#define FORMAT 2

#define VAULTS_MAX 65536
#define SEATS_MAX 65536

static const char *const life_names[] = {"alive", "fallen", "dead", "waiting", "wisp"};
static const char *const phase_names[] = {"none", "camp", "depth", "over"};
_Static_assert(COUNT_OF(phase_names) == JOURNEY_PHASE_COUNT, "each needs a name");

static bool is_weapon(ThingKind kind) {
    return thing_is(kind, CATEGORY_WEAPON);
}

static bool is_relic(ThingKind kind) {
    return thing_is(kind, CATEGORY_RELIC);
}

static bool is_enemy(ThingKind kind) {
    return thing_is(kind, CATEGORY_ENEMY);
}

static void exchange_cell(Document document, Cell *cell) {
    DOCUMENT_NUMBER(document, "x", cell->x, 0, UINT32_MAX);
    DOCUMENT_NUMBER(document, "y", cell->y, 0, UINT32_MAX);
    DOCUMENT_NUMBER(document, "depth", cell->depth, 1, DEPTH_MAX);
}

static void exchange_position(Document document, Position *position) {
    Cell cell = position_cell(*position);
    Offset within = position_in_cell(*position);
    exchange_cell(document, &cell);
    DOCUMENT_NUMBER(document, "x_fraction", within.x, 0, FIXED_ONE - 1);
    DOCUMENT_NUMBER(document, "y_fraction", within.y, 0, FIXED_ONE - 1);
    *position = position_add(cell_corner(cell), within);
}

static void exchange_body(Document document, Body *body) {
    exchange_position(document_object(document, "position"), &body->position);
    DOCUMENT_NUMBER(document, "velocity_x", body->velocity.x, -FIXED_ONE, FIXED_ONE);
    DOCUMENT_NUMBER(document, "velocity_y", body->velocity.y, -FIXED_ONE, FIXED_ONE);
    DOCUMENT_NUMBER(document, "heading", body->heading, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "pitch", body->pitch, INT8_MIN, INT8_MAX);
    DOCUMENT_NUMBER(document, "ammo", body->ammo, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "cooldown_ticks", body->cooldown_ticks, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "reload_ticks", body->reload_ticks, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "stowed_ammo", body->stowed_ammo, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "draw_ticks", body->draw_ticks, 0, UINT16_MAX);
    DOCUMENT_FLAG(document, "hand", body->hand);
    DOCUMENT_NUMBER(document, "ability_ticks", body->ability_ticks, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "fatigue", body->fatigue, 0, INT16_MAX);
    DOCUMENT_FLAG(document, "winded", body->is_winded);
    /* These limits are the rules', which may have changed. */
    body->velocity.x = CLAMP(body->velocity.x, -VELOCITY_MAX, VELOCITY_MAX);
    body->velocity.y = CLAMP(body->velocity.y, -VELOCITY_MAX, VELOCITY_MAX);
    body->pitch = (int8_t)CLAMP(body->pitch, -PITCH_LIMIT, PITCH_LIMIT);
}

static bool is_any_thing(ThingKind kind) {
    return kind < THING_KIND_COUNT;
}

static void exchange_condition(Document document, HeroCondition *condition) {
    document.omits_zeros = true;
    DOCUMENT_NUMBER(document, "tick", condition->stored_at, 0, TICK_MAX);
    DOCUMENT_NUMBER(document, "stage_ticks", condition->stage_ticks, 0, CONDITION_TICKS_MAX);
    DOCUMENT_NUMBER(document, "fall_ticks", condition->fall_ticks, 0, CONDITION_TICKS_MAX);
    DOCUMENT_NUMBER(document, "ghost_ticks", condition->ghost_ticks, 0, CONDITION_TICKS_MAX);
    DOCUMENT_NUMBER(document, "roamer_ticks", condition->roamer_ticks, 0, CONDITION_TICKS_MAX);
    DOCUMENT_NUMBER(document, "ticks_since_shot", condition->ticks_since_shot, 0, CONDITION_TICKS_MAX);
    condition->wound = document_thing(document, "wound", condition->wound, is_any_thing);
    DOCUMENT_FLAG(document, "ready", condition->is_ready);
}

/* A row that this release lacks is left out, and the rest are kept. */
static void exchange_build(Document document, Build *build) {
    Build kept = {0};
    size_t count = document_count(document, "build", build_count(build), BUILD_SIZE);
    for (size_t i = 0; i < count; i++) {
        build_add(&kept, document_thing(document_element(document, "build", i), "name", build->kinds[i],
                                        is_any_thing));
    }
    *build = kept;
}

static void exchange_hero(Document document, void *subject) {
    Hero *hero = subject;
    const char *life = document_text(document, "life", life_names[hero->life]);
    for (hero->life = LIFE_WISP; hero->life > 0 && strcmp(life, life_names[hero->life]) != 0;) {
        hero->life--;
    }
    *document.failed |= strcmp(life, life_names[hero->life]) != 0;
    DOCUMENT_BITS(document, "world", hero->world);
    exchange_body(document, &hero->body);
    hero->weapon = document_thing(document, "weapon", hero->weapon, is_weapon);
    hero->stowed_weapon = document_thing(document, "stowed_weapon", hero->stowed_weapon, is_weapon);
    DOCUMENT_NUMBER(document, "health", hero->health, 0, HEALTH_MAX);
    DOCUMENT_NUMBER(document, "flask", hero->flask, 0, HEALTH_MAX);
    DOCUMENT_NUMBER(document, "level", hero->level, 1, HIGHEST_LEVEL);
    DOCUMENT_NUMBER(document, "experience", hero->experience, 0, INT32_MAX);
    DOCUMENT_NUMBER(document, "kills", hero->kills, 0, UINT32_MAX);
    DOCUMENT_NUMBER(document, "score", hero->score, 0, SCORE_MAX);
    DOCUMENT_NUMBER(document, "treasure", hero->treasure, 0, SCORE_MAX);
    DOCUMENT_NUMBER(document, "age_ticks", hero->age, 0, TICK_MAX);
    DOCUMENT_FLAG(document, "staged", hero->is_staged);
    DOCUMENT_NUMBER(document, "winning_score", hero->winning_score, 0, SCORE_MAX);
    DOCUMENT_NUMBER(document, "fuel_ticks", hero->fuel_ticks, 0, INT32_MAX / 2);
    DOCUMENT_FLAG(document, "snuffed", hero->is_snuffed);
    DOCUMENT_FLAG(document, "in_camp", hero->is_in_camp);
    DOCUMENT_NUMBER(document, "carried_treasure", hero->carried_treasure, 0, INT32_MAX);
    DOCUMENT_NUMBER(document, "lanterns", hero->lanterns, 0, UINT8_MAX);
    DOCUMENT_NUMBER(document, "falls", hero->falls, 0, UINT8_MAX);
    DOCUMENT_NUMBER(document, "risen_stratum", hero->risen_stratum, 0, UINT16_MAX);
    exchange_build(document, &hero->build);
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        char name[32];
        snprintf(name, sizeof name, "dealt_%zu", i + 1);
        hero->dealt[i] = document_thing(document, name, hero->dealt[i], is_relic);
    }
    DOCUMENT_NUMBER(document, "relics_owed", hero->relics_owed, 0, BUILD_SIZE);
    DOCUMENT_NUMBER(document, "relic_depth", hero->relic_depth, 0, DEPTH_MAX);
    DOCUMENT_FLAG(document, "calling_settled", hero->is_calling_settled);
    for (size_t i = 0; i < PLAN_SHRINES_MAX; i++) {
        char name[32];
        snprintf(name, sizeof name, "bargained_at_%zu", i + 1);
        DOCUMENT_NUMBER(document, name, hero->bargained_at[i], 0, DEPTH_MAX);
    }
    text_clean(hero->party, sizeof hero->party, document_text(document, "party", hero->party));
    exchange_condition(document_object(document, "condition"), &hero->condition);
}

static void exchange_maze(Document document, MazeDesc *maze) {
    DOCUMENT_BITS(document, "seed", maze->seed);
    DOCUMENT_NUMBER(document, "density_x", maze->density_x, 0, FIXED_ONE);
    DOCUMENT_NUMBER(document, "density_y", maze->density_y, 0, FIXED_ONE);
}

static void exchange_item(Document document, Item *item) {
    item->kind = document_thing(document, "item", item->kind, thing_can_lie);
    DOCUMENT_NUMBER(document, "amount", item->amount, 0, UINT16_MAX);
    item->holds = document_thing(document, "holds", item->holds, thing_can_lie);
    DOCUMENT_FLAG(document, "spent", item->spent);
    DOCUMENT_FLAG(document, "noticed", item->noticed);
    DOCUMENT_FLAG(document, "underfoot", item->is_underfoot);
    DOCUMENT_NUMBER(document, "dry_until", item->dry_until, 0, TICK_MAX);
    DOCUMENT_NUMBER(document, "dropped_at", item->dropped_at, 0, TICK_MAX);
}

static void exchange_vault(Document document, Vault *vault) {
    VaultDoors *doors = &vault->doors;
    exchange_cell(document_object(document, "sector"), &doors->sector);
    DOCUMENT_BITS(document, "open_doors", doors->open);
    DOCUMENT_BITS(document, "locked_doors", doors->locked);
    DOCUMENT_BITS(document, "barred_doors", doors->barred);
    DOCUMENT_BITS(document, "plated_doors", vault->plated);
    DOCUMENT_BITS(document, "opening_doors", doors->opening);
    DOCUMENT_NUMBER(document, "opening_tick", doors->opening_tick, 0, TICK_MAX);
    DOCUMENT_FLAG(document, "sealed", vault->sealed);
    DOCUMENT_NUMBER(document, "last_visit", vault->last_visit, 0, TICK_MAX);
    vault->layout.room_count =
        (uint8_t)document_count(document, "rooms", vault->layout.room_count, VAULT_MAX_ROOMS);
    for (size_t i = 0; i < vault->layout.room_count; i++) {
        Document entry = document_element(document, "rooms", i);
        Room *room = &vault->rooms[i];
        exchange_item(entry, &room->item);
        DOCUMENT_FLAG(entry, "revealed", room->revealed);
        DOCUMENT_NUMBER(entry, "guards", room->guards, 0, GUARDS_PER_ROOM_MAX);
        for (size_t guard = 0; guard < room->guards; guard++) {
            char name[32];
            snprintf(name, sizeof name, "guard_%zu", guard + 1);
            room->guard_kinds[guard] = document_thing(entry, name, room->guard_kinds[guard], is_enemy);
        }
        DOCUMENT_CHOICE(entry, "rune", room->rune, rune_names);
        DOCUMENT_NUMBER(entry, "guard_cost", room->guard_cost, 0, UINT16_MAX);
        DOCUMENT_NUMBER(entry, "guards_slain", room->guards_slain, 0, GUARDS_PER_ROOM_MAX);
    }
}

/* A host's file may be in any encoding, and JSON holds only UTF-8. */
static void exchange_vault_rules(Document document, char **rules) {
    const int variant = sodium_base64_VARIANT_ORIGINAL;
    size_t size = *rules ? strlen(*rules) : 0;
    char *written = allocate(sodium_base64_encoded_len(size, variant), 1);
    sodium_bin2base64(written, sodium_base64_encoded_len(size, variant), (uint8_t *)*rules, size, variant);
    const char *text = document_text(document, "vault_rules_base64", written);
    if (document.is_reading && text[0]) {
        *rules = allocate(VAULT_RULES_LIMIT + 1, 1);
        *document.failed |= sodium_base642bin((uint8_t *)*rules, VAULT_RULES_LIMIT, text, strlen(text), NULL,
                                              NULL, NULL, variant) != 0;
    }
    free(written);
}

static void exchange_threat(Document document, Threat *threat) {
    threat->kind = document_thing(document, "kind", threat->kind, thing_is_threat);
    exchange_position(document_object(document, "origin"), &threat->origin);
    DOCUMENT_NUMBER(document, "heading", threat->heading, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "length", threat->length, 0, UINT8_MAX * LOOK_STEP);
    DOCUMENT_NUMBER(document, "age_ticks", threat->age, INT16_MIN, INT16_MAX);
}

static void exchange_fight(Document document, Fight *fight) {
    static const char *const stages[HALL_STAGE_COUNT] = {"none", "gathering", "fight", "ending", "open"};
#define AS_NAME(pose, name) name,
    static const char *const poses[] = {POSES(AS_NAME)};
#undef AS_NAME
    DOCUMENT_CHOICE(document, "stage", fight->stage, stages);
    if (fight->stage == HALL_NONE) {
        return;
    }
    DOCUMENT_NUMBER(document, "stage_ticks", fight->stage_ticks, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "clock", fight->clock, 0, INT32_MAX / 2);
    DOCUMENT_NUMBER(document, "health", fight->health, 0, WARDEN_FULL_HEALTH);
    DOCUMENT_NUMBER(document, "grazes", fight->grazes, 0, INT64_MAX);
    DOCUMENT_NUMBER(document, "phase", fight->phase, 0, WARDEN_PHASES - 1);
    DOCUMENT_NUMBER(document, "turn", fight->turn, 0, INT32_MAX / 2);
    exchange_position(document_object(document, "position"), &fight->position);
    DOCUMENT_NUMBER(document, "heading", fight->heading, 0, UINT16_MAX);
    DOCUMENT_CHOICE(document, "pose", fight->pose, poses);
    DOCUMENT_NUMBER(document, "due", fight->due, 0, INT32_MAX / 4 * 3);
    DOCUMENT_NUMBER(document, "until", fight->until, 0, INT32_MAX / 4 * 3);
    fight->move = document_thing(document, "move", fight->move, thing_is_threat);
    exchange_position(document_object(document, "target"), &fight->target);
    DOCUMENT_FLAG(document, "caught", fight->has_caught);
    fight->threat_count = document_count(document, "threats", fight->threat_count, FIGHT_THREATS_MAX);
    for (size_t i = 0; i < fight->threat_count; i++) {
        exchange_threat(document_element(document, "threats", i), &fight->threats[i].threat);
    }
}

static void exchange_expedition(Document document, Expedition *expedition) {
    DOCUMENT_CHOICE(document, "phase", expedition->phase, phase_names);
    DOCUMENT_NUMBER(document, "depth", expedition->depth, 0, DEPTH_MAX);
    DOCUMENT_NUMBER(document, "elapsed_ticks", expedition->elapsed_ticks, 0, INT32_MAX / 2);
    DOCUMENT_NUMBER(document, "gloam_at", expedition->gloam_at, 0, INT32_MAX / 2);
    DOCUMENT_NUMBER(document, "sight_ticks", expedition->sight_ticks, 0, UINT16_MAX);
    DOCUMENT_NUMBER(document, "fires_lit", expedition->fires_lit, 0, UINT32_MAX);
    DOCUMENT_FLAG(document, "gate_open", expedition->is_gate_open);
    exchange_fight(document_object(document, "fight"), &expedition->fight);
    expedition->gloam_id = document_flag(document, "gloam_is_loose", expedition->gloam_id != 0);
    if (expedition->gloam_id) {
        exchange_position(document_object(document, "gloam"), &expedition->gloam);
    }
}

static void *element_of(List *list, size_t index, size_t size) {
    if (index == list->count) {
        list_add(list, allocate(1, size));
    }
    return list->items[index];
}

static void exchange_seat(Document document, Seat *seat) {
    DOCUMENT_BITS(document, "owner", seat->owner);
    text_clean(seat->name, sizeof seat->name, document_text(document, "name", seat->name));
    DOCUMENT_FLAG(document, "admitted", seat->is_admitted);
    DOCUMENT_FLAG(document, "removed", seat->is_removed);
    DOCUMENT_NUMBER(document, "next_follow", seat->next_follow, 0, TICK_MAX);
    DOCUMENT_FLAG(document, "has_hero", seat->has_hero);
    if (seat->has_hero) {
        DOCUMENT_NUMBER(document, "awaited_until", seat->awaited_until, 0, TICK_MAX);
        DOCUMENT_NUMBER(document, "left_at", seat->left_at, 0, TICK_MAX);
        DOCUMENT_FLAG(document, "left_behind", seat->is_left_behind);
        seat->carried = document_thing(document, "carried", seat->carried, thing_can_lie);
        seat->hero = document.is_reading ? hero_new(mode_rules(MODE_CLASSIC)) : seat->hero;
        document.omits_zeros = false;
        exchange_hero(document_object(document, "hero"), &seat->hero);
    }
}

static void exchange_party(Document document, Party *party) {
    text_clean(party->name, sizeof party->name, document_text(document, "name", party->name));
    DOCUMENT_NUMBER(document, "clock", party->clock, 0, TICK_MAX);
    DOCUMENT_NUMBER(document, "kept_until", party->kept_until, 0, TICK_MAX);
    DOCUMENT_FLAG(document, "locked", party->is_locked);
    DOCUMENT_FLAG(document, "set_out", party->has_set_out);
    DOCUMENT_FLAG(document, "unlocked", party->is_unlocked);
    size_t count = document_count(document, "seats", party->seats.count, SEATS_MAX);
    for (size_t i = 0; i < count && !*document.failed; i++) {
        exchange_seat(document_element(document, "seats", i), element_of(&party->seats, i, sizeof(Seat)));
    }
}

static void exchange_world(Document document, void *subject) {
    SavedWorld *world = subject;
    GameSettings *settings = &world->settings;
    settings->mode = mode_named(document_text(document, "mode", mode_rules(settings->mode)->name));
    exchange_maze(document_object(document, "first_maze"), &settings->maze);
    exchange_maze(document_object(document, "maze"), &world->maze);
    DOCUMENT_NUMBER(document, "party_size", settings->party_size, 1, PLAYER_SLOTS);
    DOCUMENT_NUMBER(document, "round", world->round, 1, UINT32_MAX);
    DOCUMENT_NUMBER(document, "tick", world->tick, 0, TICK_MAX);
    DOCUMENT_BITS(document, "random", world->random.state);
    DOCUMENT_NUMBER(document, "starts", world->starts, 0, UINT32_MAX);
    DOCUMENT_NUMBER(document, "open_parties", world->open_parties, 0, UINT32_MAX);
    if (document_number(document, "generator", GENERATOR_VERSION, 1, INT32_MAX) > GENERATOR_VERSION) {
        settings->mode = MODE_COUNT;
    }

    document.omits_zeros = true;
    settings->tier = tier_named(document_text(document, "tier", tier_row(settings->tier)->name));
    DOCUMENT_NUMBER(document, "day", settings->day, 0, DAY_MAX);
    DOCUMENT_NUMBER(document, "number", world->number, 0, UINT32_MAX);
    DOCUMENT_NUMBER(document, "common_round", world->common_round, 0, UINT32_MAX);
    DOCUMENT_FLAG(document, "staged", world->is_staged);
    DOCUMENT_FLAG(document, "peaceful", world->is_peaceful);
    exchange_expedition(document_object(document, "expedition"), &world->expedition);
    exchange_vault_rules(document, &settings->vault_rules);
    size_t count = document_count(document, "vaults", world->vaults.count, VAULTS_MAX);
    for (size_t i = 0; i < count && !*document.failed; i++) {
        exchange_vault(document_element(document, "vaults", i), element_of(&world->vaults, i, sizeof(Vault)));
    }
    count = document_count(document, "items", world->items.count, 2 * LOOSE_ITEMS_MAX);
    for (size_t i = 0; i < count && !*document.failed; i++) {
        Document entry = document_element(document, "items", i);
        Item *item = element_of(&world->items, i, sizeof(Item));
        exchange_item(entry, item);
        exchange_position(document_object(entry, "position"), &item->position);
    }
    count = document_count(document, "parties", world->parties.count, PARTIES_MAX);
    for (size_t i = 0; i < count && !*document.failed; i++) {
        exchange_party(document_element(document, "parties", i),
                       element_of(&world->parties, i, sizeof(Party)));
    }
}

typedef void Exchange(Document document, void *subject);

static char *write_text(Exchange *exchange, void *subject) {
    Document document = {json_pack("{si}", "format", FORMAT), .failed = &(bool){false}};
    exchange(document, subject);
    char *text = json_dumps(document.object, JSON_COMPACT);
    json_decref(document.object);
    return text;
}

static FormatResult read_text(Exchange *exchange, void *subject, const void *bytes, size_t size) {
    bool failed = false;
    Document document = {json_loadb(bytes, size, 0, NULL), .is_reading = true, .failed = &failed};
    bool is_newer = document_number(document, "format", 0, FORMAT, INT64_MAX) > FORMAT;
    exchange(document, subject);
    json_decref(document.object);
    return is_newer ? FORMAT_NEWER : failed ? FORMAT_DAMAGED : FORMAT_READ;
}

char *hero_write(const Hero *hero) {
    Hero copy = *hero;
    return write_text(exchange_hero, &copy);
}

char *saved_world_write(const SavedWorld *world) {
    SavedWorld *copy = saved_world_copy(world);
    char *text = write_text(exchange_world, copy);
    saved_world_destroy(copy);
    return text;
}

FormatResult hero_read(const void *bytes, size_t size, Hero *hero) {
    *hero = hero_new(mode_rules(MODE_CLASSIC));
    if (stored_v1_is(bytes, size)) {
        return stored_v1_hero(bytes, size, hero) ? FORMAT_READ : FORMAT_DAMAGED;
    }
    return read_text(exchange_hero, hero, bytes, size);
}

FormatResult saved_world_read(const void *bytes, size_t size, SavedWorld **world) {
    MazeDesc usual = {0, CELLS(MAZE_DEFAULT_DENSITY), CELLS(MAZE_DEFAULT_DENSITY), 0};
    *world = duplicate(&(SavedWorld){{MODE_CLASSIC, usual, .party_size = SQUAD_SIZE}, usual, .round = 1},
                       sizeof **world);
    FormatResult result = FORMAT_DAMAGED;
    if (!stored_v1_is(bytes, size)) {
        result = read_text(exchange_world, *world, bytes, size);
    } else if (stored_v1_world(bytes, size, *world)) {
        result = FORMAT_READ;
    }
    /* A mode, a tier or a generator that this release lacks can only be a later one's. */
    bool is_unknown = (*world)->settings.mode == MODE_COUNT || (*world)->settings.tier == TIER_COUNT;
    result = result == FORMAT_READ && is_unknown ? FORMAT_NEWER : result;
    if (result != FORMAT_READ) {
        saved_world_destroy(*world);
        *world = NULL;
    }
    return result;
}
