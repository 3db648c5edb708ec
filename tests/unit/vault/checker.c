#include "tests/unit/vault/checker.h"

typedef struct Inspection {
    const RulesModel *model;
    const VaultLayout *layout;
    const VaultFilling *filling;
    int descents, margin;
    int paths, survived;
    const char *fault;
} Inspection;

typedef struct Walker {
    int health, health_without_item;
    bool dead, dead_without_item, has_key;
    int sums[MODEL_MAX_RULES];
} Walker;

static void require(Inspection *inspection, bool condition, const char *rule) {
    inspection->fault = condition ? inspection->fault : rule;
}

static bool within(Range range, int number) {
    return !range.set || (number >= range.least && number <= range.most);
}

static void walk(Inspection *inspection, int room, Walker walker) {
    const RulesModel *model = inspection->model;
    RoomContent content = inspection->filling->rooms[room];
    bool last = room == inspection->layout->room_count - 1;
    int full = MAX(model->start_health, 100);
    walker.health = MIN(walker.health + content.health, full);
    if (!(model->needs >> content.content & 1)) {
        walker.health_without_item = MIN(walker.health_without_item + content.health, full);
    }
    walker.dead |= walker.health <= inspection->margin;
    walker.dead_without_item |= walker.health_without_item <= inspection->margin;
    walker.has_key |= content.item == THING_KEY;
    for (int i = 0; i < MODEL_MAX_RULES; i++) {
        const ModelPath *path = &model->paths[i];
        walker.sums[i] += path->health * content.health + path->monsters * content.monsters +
                          path->chests * (content.item == THING_CHEST) +
                          path->noise * model->contents[content.content].noise;
        require(inspection, within(path->always, walker.sums[i]), "a path's running sum");
        require(inspection, !last || within(path->at_end, walker.sums[i]), "a path's final sum");
    }
    inspection->paths += last;
    inspection->survived += last && !walker.dead;
    require(inspection, !last || !model->needs || walker.dead_without_item, "the needed item");
    for (int i = 0; i < inspection->layout->passage_count; i++) {
        if (inspection->layout->passages[i].from == room) {
            require(inspection, walker.has_key || !(inspection->filling->locked >> i & 1), "key before lock");
            walk(inspection, inspection->layout->passages[i].to, walker);
        }
    }
}

static void inspect_room(Inspection *inspection, int room) {
    const RoomContent *rooms = inspection->filling->rooms;
    const ModelContent *content = &inspection->model->contents[rooms[room].content];
    int value =
        MIN(content->value + inspection->descents * content->value_per_depth, inspection->model->chest_cap);
    require(inspection,
            rooms[room].item == content->item && rooms[room].monsters == content->monsters &&
                rooms[room].health == content->health + inspection->descents * content->health_per_depth &&
                rooms[room].value == value,
            "a content's scores");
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

const char *checker_find_fault(const RulesModel *model, const VaultLayout *layout,
                               const VaultFilling *filling) {
    Inspection inspection = {.model = model, .layout = layout, .filling = filling};
    inspection.descents = MIN(layout->sector.depth, model->deepest) - 1;
    inspection.margin = MAX(model->margin + inspection.descents * model->margin_per_depth, 0);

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

    walk(&inspection, 0,
         (Walker){.health = model->start_health,
                  .health_without_item = model->start_health,
                  .sums = {model->paths[0].start, model->paths[1].start}});
    require(&inspection,
            100 * inspection.survived >= model->survivable.least * inspection.paths &&
                100 * inspection.survived <= model->survivable.most * inspection.paths,
            "the share of survivable paths");
    return inspection.fault;
}
