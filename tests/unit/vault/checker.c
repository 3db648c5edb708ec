#include "tests/unit/vault/checker.h"

typedef struct Inspection {
    const RulesModel *model;
    const VaultLayout *layout;
    const VaultFilling *filling;
    const VaultParty *party;
    int descents, margin, size, full_health, full_oil, least_oil;
    int paths, survived;
    uint64_t survived_rooms; /* Those on a survivable path. */
    Findings findings;
} Inspection;

typedef struct Walker {
    int health, health_without_item, oil;
    bool dead, dead_without_item, has_key, was_warned, met_deadly_room;
    int sums[MODEL_MAX_RULES];
    uint64_t rooms;
} Walker;

static void require(Inspection *inspection, bool condition, const char *rule) {
    inspection->findings.fault = condition ? inspection->findings.fault : rule;
}

static void expect(Inspection *inspection, bool condition, const char *rule) {
    inspection->findings.relaxed = condition ? inspection->findings.relaxed : rule;
}

static bool within(Range range, int number) {
    return !range.set || (number >= range.least && number <= range.most);
}

static int share_of(int total, int size) {
    int share = total / size;
    return share * size > total ? share - 1 : share;
}

static void enter(Inspection *inspection, int room, Walker *walker) {
    const RulesModel *model = inspection->model;
    RoomContent content = inspection->filling->rooms[room];
    const ModelContent *written = &model->contents[content.content];
    int gain = share_of(content.health, inspection->size);
    walker->health = MIN(walker->health + gain, inspection->full_health);
    if (!(model->needs >> content.content & 1)) {
        walker->health_without_item = MIN(walker->health_without_item + gain, inspection->full_health);
    }
    walker->oil +=
        content.oil / inspection->size - model->oil_per_room - model->oil_per_guard * written->monsters;
    walker->oil = MIN(walker->oil, inspection->full_oil);
    walker->dead |= walker->health <= inspection->margin;
    walker->dead_without_item |= walker->health_without_item <= inspection->margin;
    walker->has_key |= content.item == THING_KEY;
    walker->was_warned |= content.rune == RUNE_DEATH;
    walker->met_deadly_room |= written->is_deadly;
    walker->rooms |= UINT64_C(1) << room;
    for (int i = 0; i < MODEL_MAX_RULES; i++) {
        const ModelPath *path = &model->paths[i];
        walker->sums[i] +=
            path->health * (written->health + inspection->descents * written->health_per_depth) +
            path->monsters * written->monsters + path->noise * written->noise +
            path->chests * (content.item == THING_CHEST || content.item == THING_HOARD);
        require(inspection, within(path->always, walker->sums[i]), "a path's running sum");
        require(inspection,
                room < inspection->layout->room_count - 1 || within(path->at_end, walker->sums[i]),
                "a path's final sum");
    }
    require(inspection, !written->lies_beyond || walker->met_deadly_room, "where = beyond");
    require(inspection, !written->is_deadly || (walker->dead && walker->was_warned), "where = deadly");
    if (inspection->party && !walker->was_warned) {
        require(inspection, !walker->dead, "fair warning");
        expect(inspection, !model->counts_oil || walker->oil >= inspection->least_oil, "oil");
    }
}

static void walk(Inspection *inspection, int room, Walker walker) {
    const RulesModel *model = inspection->model;
    const VaultFilling *filling = inspection->filling;
    enter(inspection, room, &walker);
    if (room == inspection->layout->room_count - 1) {
        /* Where all paths must be survivable, that means all that pass no deadly room. */
        inspection->paths += !walker.met_deadly_room || model->survivable.least < 100;
        inspection->survived += !walker.dead;
        inspection->survived_rooms |= walker.dead ? 0 : walker.rooms;
        expect(inspection, !model->needs || walker.dead_without_item, "the needed item");
        return;
    }
    bool has_way_on = walker.was_warned;
    for (int i = 0; i < inspection->layout->passage_count; i++) {
        Passage passage = inspection->layout->passages[i];
        if (passage.from == room) {
            require(inspection, walker.has_key || !(filling->locked >> i & 1), "key before lock");
            has_way_on |= filling->rooms[passage.to].rune != RUNE_DEATH;
            walk(inspection, passage.to, walker);
        }
    }
    require(inspection, has_way_on, "a way on with no warning");
}

static ThingKind in_mode(const Inspection *inspection, ThingKind kind) {
    return inspection->party                          ? kind
           : kind == THING_HOARD                      ? THING_CHEST
           : kind == THING_OIL || kind == THING_SHADE ? THING_NONE
                                                      : kind;
}

static void inspect_scores(Inspection *inspection, RoomContent room) {
    const RulesModel *model = inspection->model;
    const ModelContent *content = &model->contents[room.content];
    int mates = inspection->size - 1;
    int growth = content->monsters ? model->danger : content->item == THING_TRAP ? 0 : model->supplies;
    int health =
        (content->health + inspection->descents * content->health_per_depth) * (100 + growth * mates) / 100;
    int monsters =
        content->monsters ? MIN(content->monsters + (model->more_guards * mates + 50) / 100, 4) : 0;
    int value = MIN(content->value + inspection->descents * content->value_per_depth, model->chest_cap);
    require(inspection,
            room.item == in_mode(inspection, content->item) && room.monsters == monsters &&
                (content->is_deadly ? room.health <= health : room.health == health) && room.value == value &&
                room.oil == (inspection->party ? content->oil * (100 + growth * mates) / 100 : 0),
            "a content's scores");
    for (int i = 0; i < room.monsters; i++) {
        ThingKind named = content->guards[i % MAX(content->named_guards, 1)];
        require(inspection, room.guard_kinds[i] == in_mode(inspection, named), "the kinds of guard");
    }
}

static void inspect_chest(Inspection *inspection, RoomContent room) {
    static const ThingKind goods[] = {THING_POTION, THING_OIL};
    const ModelContent *content = &inspection->model->contents[room.content];
    int cap = content->price_cap + inspection->descents * content->price_cap_per_depth;
    bool could_hold = false;
    for (size_t i = 0; i < COUNT_OF(goods); i++) {
        could_hold |= content->holds && in_mode(inspection, goods[i]) == goods[i] &&
                      (int)thing_row(goods[i])->price <= cap &&
                      (content->holds_only == THING_NONE || content->holds_only == goods[i]);
    }
    int price = (int)thing_row(room.holds)->price;
    require(inspection,
            room.holds == THING_NONE
                ? !could_hold
                : content->holds && price > 0 && price <= cap &&
                      in_mode(inspection, room.holds) == room.holds &&
                      (content->holds_only == THING_NONE || content->holds_only == room.holds),
            "what a chest holds");
}

static void inspect_rune(Inspection *inspection, int index) {
    static const Rune runes[THING_KIND_COUNT] = {
        [THING_TRAP] = RUNE_TRAP,     [THING_POTION] = RUNE_HEALING, [THING_SPRING] = RUNE_HEALING,
        [THING_OIL] = RUNE_OIL,       [THING_KEY] = RUNE_KEY,        [THING_CHEST] = RUNE_TREASURE,
        [THING_HOARD] = RUNE_TREASURE};
    RoomContent room = inspection->filling->rooms[index];
    if (!inspection->party) {
        require(inspection, room.rune == RUNE_QUIET, "no runes");
    } else if (index == inspection->layout->room_count - 1) {
        require(inspection, room.rune == RUNE_WAY_DOWN, "true runes");
    } else if (room.rune == RUNE_DEATH) {
        require(inspection, index > 0, "a way on with no warning");
        inspection->findings.warnings++;
        inspection->findings.needless_warnings += (int)(inspection->survived_rooms >> index & 1);
    } else {
        require(inspection, room.rune == (room.monsters ? RUNE_FIGHT : runes[room.item]), "true runes");
    }
}

static void inspect_plates(Inspection *inspection) {
    const VaultFilling *filling = inspection->filling;
    uint32_t before = inspection->model->plates_before;
    require(inspection,
            __builtin_popcountll(filling->plated) <=
                    (inspection->party ? inspection->model->most_plated : 0) &&
                filling->plated >> inspection->layout->passage_count == 0,
            "the number of plates");
    for (int i = 0; i < inspection->layout->passage_count; i++) {
        Passage passage = inspection->layout->passages[i];
        RoomContent behind = filling->rooms[passage.to];
        require(inspection,
                !(filling->plated >> i & 1) ||
                    (!(filling->locked >> i & 1) && filling->rooms[passage.from].item != THING_TRAP &&
                     behind.rune != RUNE_DEATH && (!before || before >> behind.content & 1)),
                "where plates lie");
    }
}

static void inspect_room(Inspection *inspection, int room) {
    const RoomContent *rooms = inspection->filling->rooms;
    const ModelContent *content = &inspection->model->contents[rooms[room].content];
    inspect_scores(inspection, rooms[room]);
    inspect_chest(inspection, rooms[room]);
    inspect_rune(inspection, room);
    require(inspection, within(content->depths, inspection->layout->sector.depth), "a content's depths");
    uint32_t beside = 0;
    for (int i = 0; i < inspection->layout->passage_count; i++) {
        Passage passage = inspection->layout->passages[i];
        beside |= passage.from == room ? 1U << rooms[passage.to].content : 0;
        beside |= passage.to == room ? 1U << rooms[passage.from].content : 0;
    }
    require(inspection, !(beside & content->never_beside), "never-beside");
    require(inspection, !content->only_beside || !(beside & ~content->only_beside), "only-beside");
    require(inspection, !content->must_be_beside || (beside & content->must_be_beside), "must-be-beside");
}

static void walk_every_path(Inspection *inspection) {
    const RulesModel *model = inspection->model;
    VaultParty party = inspection->party ? *inspection->party : (VaultParty){1, model->start_health, 0};
    inspection->size = MIN(party.size, 8);
    inspection->margin = MAX(model->margin + inspection->descents * model->margin_per_depth, 0);
    if (party.health < model->start_health) {
        inspection->margin = inspection->margin * party.health / model->start_health;
    }
    inspection->full_health = MAX(party.health, 100);
    inspection->full_oil =
        MAX(party.oil_seconds, mode_rules(MODE_EXPEDITION)->torch_fuel_ticks / TICKS_PER_SECOND);
    inspection->least_oil = MIN(model->oil_margin, party.oil_seconds - 3 * model->oil_per_room);
    walk(inspection, 0,
         (Walker){party.health, party.health, party.oil_seconds,
                  .sums = {model->paths[0].start, model->paths[1].start}});
    expect(inspection,
           100 * inspection->survived >= model->survivable.least * inspection->paths &&
               100 * inspection->survived <= model->survivable.most * inspection->paths,
           "the share of survivable paths");
}

Findings checker_inspect(const RulesModel *model, const VaultLayout *layout, const VaultFilling *filling,
                         const VaultParty *party) {
    Inspection inspection = {model, layout, filling, party,
                             .descents = MIN(layout->sector.depth, model->deepest) - 1};
    walk_every_path(&inspection);
    inspect_plates(&inspection);

    int counts[MODEL_MAX_CONTENTS] = {0};
    int in_group = 0;
    for (int room = 0; room < layout->room_count; room++) {
        uint32_t content = filling->rooms[room].content;
        inspect_room(&inspection, room);
        counts[content]++;
        in_group += (int)(model->group >> content & 1);
        require(&inspection, (room > 0 && room < layout->room_count - 1) || (model->ends >> content & 1),
                "ends");
    }
    for (int i = 0; i < model->content_count; i++) {
        const ModelContent *content = &model->contents[i];
        require(&inspection,
                !within(content->depths, layout->sector.depth) || within(content->count, counts[i]),
                "a content's count");
    }
    require(&inspection, within(model->group_count, in_group), "a group's count");
    require(&inspection, within(model->locks, __builtin_popcountll(filling->locked)), "the number of locks");
    require(&inspection, filling->locked >> layout->passage_count == 0, "locks only on passages");
    require(&inspection,
            !inspection.findings.warnings ||
                inspection.survived_rooms != (UINT64_C(1) << layout->room_count) - 1 ||
                inspection.survived < inspection.paths,
            "no warning where every path is survivable");
    return inspection.findings;
}

const char *checker_find_fault(const RulesModel *model, const VaultLayout *layout,
                               const VaultFilling *filling) {
    Findings findings = checker_inspect(model, layout, filling, NULL);
    return findings.relaxed ? findings.relaxed : findings.fault;
}
