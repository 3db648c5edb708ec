/* Solves a vault's puzzle, and then adds what no rule depends on: runes, plates and what chests hold. */
#include "server/vault/routes.h"
#include "server/vault/rule_syntax.h"
#include "server/vault/vault_puzzle.h"

/* How much likelier a chest is to hold what the party is shorter of. */
#define WEAPON_PERCENT 25
#define WANTED_WEIGHT 3

const char *room_kind_name(RoomContent content) {
    return syntax_kind_word(content.monsters ? KIND_GUARDS : (int32_t)content.item);
}

static bool solve(VaultPuzzle *vault, const FillingRequest *request, const VaultLayout *layout,
                  VaultFilling *filling) {
    uint8_t contents[VAULT_MAX_ROOMS];
    bool locked[VAULT_MAX_PASSAGES];
    bool is_solved = false;
    Attempt last = request->party ? ATTEMPT_ONE_WAY : ATTEMPT_AS_WRITTEN;
    for (Attempt attempt = ATTEMPT_DEADLY_ROOMS; !is_solved && attempt <= last; attempt++) {
        /* The others have one allowance between them. */
        int64_t steps = attempt == ATTEMPT_AS_WRITTEN ? VAULT_STEPS : VAULT_STEPS / 3;
        is_solved =
            vault_puzzle_from_layout(vault, request, layout, attempt) &&
            solver_solve(&vault->puzzle, vault->seed, steps, &(Solution){contents, locked}) == VERDICT_SOLVED;
    }
    for (int room = 0; is_solved && room < layout->room_count; room++) {
        filling->rooms[room] = vault->table.rows[contents[room]].room;
    }
    for (int passage = 0; is_solved && passage < layout->passage_count; passage++) {
        filling->locked |= (uint64_t)locked[passage] << passage;
    }
    return is_solved;
}

static Rune rune_of(RoomContent room) {
    return room.monsters > 0               ? RUNE_FIGHT
           : room.item == THING_NONE       ? RUNE_QUIET
           : thing_has(room.item, HURTS)   ? RUNE_TRAP
           : thing_has(room.item, HEALS)   ? RUNE_HEALING
           : thing_has(room.item, FUELS)   ? RUNE_OIL
           : thing_has(room.item, UNLOCKS) ? RUNE_KEY
                                           : RUNE_TREASURE;
}

/* Returns the rooms that a party which heeds the runes may enter. */
static RoomSet carve_runes(VaultFilling *filling, const VaultLayout *layout, const ContentTable *table) {
    int32_t gains[VAULT_MAX_ROOMS] = {0};
    for (int room = 0; room < layout->room_count; room++) {
        gains[room] = table->rows[filling->rooms[room].content].health_each;
    }
    RoomSet safe = routes_find_safe_rooms(layout, gains, table->health);
    RoomSet warned = routes_next_rooms(layout, safe | 1) & ~safe;
    for (int room = 0; room < layout->room_count - 1; room++) {
        filling->rooms[room].rune = warned >> room & 1 ? RUNE_DEATH : rune_of(filling->rooms[room]);
    }
    return safe;
}

/* Plates go where the party will come, and never among a trap's wires or with a lock. */
static void lay_plates(VaultFilling *filling, const VaultLayout *layout, const Section *plates, RoomSet safe,
                       Random *random) {
    if (!random_percent(random, (uint32_t)section_number(plates, RULE_CHANCE))) {
        return;
    }
    ValueSet before = section_sets(plates, RULE_BEFORE) ? plates->settings[RULE_BEFORE].contents : UINT32_MAX;
    int doors[VAULT_MAX_PASSAGES];
    uint32_t count = 0;
    for (int door = 0; door < layout->passage_count; door++) {
        Passage passage = layout->passages[door];
        if (safe >> passage.from & safe >> passage.to & 1 && !(filling->locked >> door & 1) &&
            !thing_has(filling->rooms[passage.from].item, HURTS) &&
            before >> filling->rooms[passage.to].content & 1) {
            doors[count++] = door;
        }
    }
    for (int wanted = random_between(random, 1, section_number(plates, RULE_MOST)); wanted > 0 && count > 0;
         wanted--) {
        int *door = &doors[random_below(random, count)];
        filling->plated |= UINT64_C(1) << *door;
        *door = doors[--count];
    }
}

static bool list_admits(const ThingList *list, ThingKind kind) {
    bool admits = false;
    for (int i = 0; i < list->count; i++) {
        admits |= list->kinds[i] == kind || list->kinds[i] == THING_NONE;
    }
    return admits;
}

static ThingKind draw_held_item(const FillingRequest *request, const Section *chest, Traits wanted_traits,
                                Random *random) {
    int64_t cap =
        rules_at_depth(request->rules, chest, RULE_PRICE_CAP, RULE_PRICE_CAP_PER_DEPTH, request->depth);
    ThingKind chosen = THING_NONE;
    uint32_t total = 0;
    bool admits_items = false; /* Their rows come before the weapons'. */
    for (ThingKind kind = THING_NONE; chest->holds.count > 0 && kind < THING_KIND_COUNT; kind++) {
        if (thing_can_be_held(kind) && thing_row(kind)->price <= cap &&
            thing_is_in_mode(kind, request->rules->mode) && list_admits(&chest->holds, kind)) {
            uint32_t weight = thing_has(kind, wanted_traits) ? WANTED_WEIGHT : 1;
            admits_items |= thing_is(kind, CATEGORY_ITEM);
            /* Weapons are many, and would crowd out what a party lives on. */
            if (thing_is(kind, CATEGORY_WEAPON) && admits_items && !random_percent(random, WEAPON_PERCENT)) {
                continue;
            }
            total += weight;
            chosen = random_below(random, total) < weight ? kind : chosen;
        }
    }
    return chosen;
}

bool vault_fill(const VaultRules *rules, const VaultLayout *layout, uint64_t seed, uint32_t refills,
                const VaultParty *party, VaultFilling *filling) {
    const Rules *mode = mode_rules(rules->mode);
    FillingRequest request = {rules, layout->sector.depth, filling_seed(layout, seed, refills), party};
    VaultPuzzle vault;
    *filling = (VaultFilling){0};
    bool is_solved = solve(&vault, &request, layout, filling);
    filling->rooms[layout->room_count - 1].rune = mode->has_runes ? RUNE_WAY_DOWN : RUNE_QUIET;
    if (!is_solved) {
        return false;
    }
    const ContentTable *table = &vault.table;
    Random random = {hash_mix(request.seed)};
    if (mode->has_runes) {
        lay_plates(filling, layout, &rules->plates, carve_runes(filling, layout, table), &random);
    }
    bool is_shorter_of_oil = table->oil_start * TICKS_PER_SECOND * table->health.ceiling <
                             table->health.start * mode->torch_fuel_ticks;
    for (RoomContent *room = filling->rooms; room < filling->rooms + layout->room_count; room++) {
        room->holds = draw_held_item(&request, &rules->contents[room->content],
                                     is_shorter_of_oil ? FUELS : HEALS, &random);
    }
    return true;
}
