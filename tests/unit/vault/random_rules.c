#include "tests/unit/vault/random_rules.h"

#include "server/vault/rules.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

VaultLayout layout_number(uint32_t number, uint32_t depth) {
    VaultLayout layout;
    vault_layout_generate(&layout, number,
                          vault_site(number, (Cell){number * VAULT_SPACING, 0, (Depth)depth}));
    return layout;
}

static Range random_range(Random *random, uint32_t percent, int lowest, int highest, int width) {
    Range range = {.set = random_percent(random, percent)};
    range.least = random_between(random, lowest, highest);
    range.most = range.least + random_between(random, width / 3, width);
    return range;
}

static uint32_t random_contents(Random *random, const RulesModel *model, uint32_t percent) {
    return random_percent(random, percent) ? random_below(random, 1U << model->content_count) : 0;
}

/* The second stands for guards. */
static const ThingKind room_kinds[] = {THING_NONE,   THING_NONE, THING_TRAP, THING_POTION,
                                       THING_SPRING, THING_KEY,  THING_CHEST};
#define ROOM_KIND_COUNT ((int)COUNT_OF(room_kinds))

static ModelContent random_content(Random *random, const RulesModel *model, int index) {
    ThingKind kind = room_kinds[index];
    ModelContent content = {.item = kind, .noise = random_between(random, -2, 2)};
    if (index == 1 || kind == THING_TRAP) {
        content.health = -random_between(random, 1, 45);
        content.health_per_depth = -random_between(random, 0, 2);
    }
    content.health += kind == THING_POTION || kind == THING_SPRING ? random_between(random, 1, 45) : 0;
    content.monsters = index == 1 ? random_between(random, 1, GUARDS_PER_ROOM_MAX) : 0;
    content.value = kind == THING_CHEST ? random_between(random, 1, 400) : 0;
    content.value_per_depth = content.value / 4;
    content.count = random_range(random, index == 0 ? 0 : 30, 0, 1, 6);
    content.depths = random_range(random, index == 0 ? 0 : 15, 1, 3, 3);
    content.never_beside = random_contents(random, model, 12);
    content.only_beside = random_contents(random, model, 6);
    content.must_be_beside = random_contents(random, model, 12);
    return content;
}

/* Contents 0 to 6 are one of each kind. */
RulesModel random_model(Random *random) {
    RulesModel model = {.content_count = random_between(random, ROOM_KIND_COUNT, 12),
                        .survivable = {true, 100, 100},
                        .danger = 60,
                        .more_guards = 50,
                        .supplies = 50};
    for (int i = 0; i < model.content_count; i++) {
        int kind = (i < ROOM_KIND_COUNT ? i : random_between(random, 0, ROOM_KIND_COUNT - 1));
        model.contents[i] = random_content(random, &model, kind);
    }
    model.ends = 1 | random_contents(random, &model, 30);
    model.start_health = random_between(random, 30, 120);
    model.margin = random_between(random, 0, 20);
    model.margin_per_depth = random_between(random, -5, 2);
    model.deepest = random_between(random, 1, 5);
    model.chest_cap = random_between(random, 100, 600);
    if (random_percent(random, 30)) {
        model.survivable = random_range(random, 100, 0, 40, 60);
    }
    model.needs = random_percent(random, 20) ? 1U << 3 : 0; /* The potion. */
    model.locks = random_range(random, 60, 0, 2, 3);
    model.group = random_contents(random, &model, 100) | 2;
    model.group_count = random_range(random, 30, 0, 4, 20);
    for (ModelPath *path = model.paths; path < model.paths + MODEL_MAX_RULES; path++) {
        path->start = random_between(random, 0, 3);
        path->health = random_percent(random, 10);
        path->monsters = random_between(random, -1, 2);
        path->chests = random_between(random, -3, 1);
        path->noise = random_between(random, -1, 1);
        path->always = random_range(random, 50, -4, 0, 24);
        path->at_end = random_range(random, 25, -3, 5, 12);
    }
    return model;
}

void add_random_expedition_rules(RulesModel *model, Random *random) {
    static const ThingKind guards[] = {THING_NONE, THING_GUARD, THING_BRUTE, THING_SHADE, THING_STALKER};
    static const ThingKind goods[] = {THING_NONE, THING_POTION, THING_OIL};
    ModelContent *added = &model->contents[model->content_count];
    added[0] = (ModelContent){THING_OIL, .oil = random_between(random, 5, 80)};
    added[1] = (ModelContent){THING_HOARD, .value = 500, .lies_beyond = random_percent(random, 50)};
    added[2] = (ModelContent){THING_NONE, -random_between(random, 1, 200), .monsters = 3,
                              .is_deadly = random_percent(random, 80)};
    model->content_count += 3;
    for (ModelContent *content = model->contents; content < added + 3; content++) {
        content->named_guards = random_between(random, 0, content->monsters);
        for (int i = 0; i < content->named_guards; i++) {
            content->guards[i] = guards[random_below(random, COUNT_OF(guards))];
        }
        content->holds = content->value > 0 && random_percent(random, 70);
        content->holds_only = goods[random_below(random, COUNT_OF(goods))];
        content->price_cap = random_between(random, 20, 70);
        content->price_cap_per_depth = random_between(random, -5, 10);
    }
    model->counts_oil = random_percent(random, 70);
    model->oil_margin = random_between(random, 0, 40);
    model->oil_per_room = random_between(random, 0, 8);
    model->oil_per_guard = random_between(random, 0, 5);
    model->danger = random_between(random, 0, 200);
    model->more_guards = random_between(random, 0, 200);
    model->supplies = random_between(random, 0, 200);
    model->most_plated = random_between(random, 1, 4);
    model->plates_before = random_contents(random, model, 50);
}

static void write_range(FILE *out, const char *least, const char *most, Range range) {
    if (range.set) {
        fprintf(out, "%s = %d\n%s = %d\n", least, range.least, most, range.most);
    }
}

static void write_contents(FILE *out, const char *key, uint32_t contents) {
    for (uint32_t rest = contents; rest; rest &= rest - 1) {
        fprintf(out, "%s%s c%d%s", rest == contents ? key : "", rest == contents ? " =" : ",",
                __builtin_ctz(rest), rest & (rest - 1) ? "" : "\n");
    }
}

static void write_expedition_sections(FILE *out, const RulesModel *model) {
    if (model->counts_oil) {
        fprintf(out, "[oil]\nmargin = %d\nper-room = %d\nper-guard = %d\n", model->oil_margin,
                model->oil_per_room, model->oil_per_guard);
    }
    fprintf(out, "[party]\ndanger = %d\nmore-guards = %d\nsupplies = %d\n", model->danger, model->more_guards,
            model->supplies);
    fprintf(out, "[plates]\nchance = 80\nmost = %d\n", model->most_plated);
    write_contents(out, "before", model->plates_before);
}

static const char *thing_word(ThingKind kind) {
    return kind == THING_NONE ? "any" : thing_row(kind)->name;
}

static void write_expedition_keys(FILE *out, const ModelContent *content) {
    fprintf(out, "oil = %d\nwhere = %s\n", content->oil,
            content->is_deadly     ? "deadly"
            : content->lies_beyond ? "beyond"
                                   : "anywhere");
    for (int i = 0; i < content->named_guards; i++) {
        fprintf(out, "%s %s%s", i == 0 ? "guards =" : ",", thing_word(content->guards[i]),
                i == content->named_guards - 1 ? "\n" : "");
    }
    if (content->holds) {
        fprintf(out, "holds = %s\nprice-cap = %d\nprice-cap-per-depth = %d\n",
                thing_word(content->holds_only), content->price_cap, content->price_cap_per_depth);
    }
}

static void write_model(FILE *out, const RulesModel *model) {
    bool is_of_version_2 = model->most_plated > 0;
    if (is_of_version_2) {
        write_expedition_sections(out, model);
    }
    fprintf(out, "[vault]\ndeepest = %d\nchest-cap = %d\n", model->deepest, model->chest_cap);
    write_contents(out, "entrance", model->ends);
    write_contents(out, "exit", model->ends);
    fprintf(out, "[health]\nstart = %d\nmargin = %d\nmargin-per-depth = %d\n", model->start_health,
            model->margin, model->margin_per_depth);
    write_range(out, "least-survivable", "most-survivable", model->survivable);
    write_contents(out, "needs", model->needs);
    fprintf(out, "[locks]\nchance = 60\n");
    write_range(out, "least", "most", model->locks);
    if (model->group_count.set) {
        fprintf(out, "[count group]\n");
        write_contents(out, "of", model->group);
        write_range(out, "least", "most", model->group_count);
    }
    for (int i = 0; i < MODEL_MAX_RULES; i++) {
        const ModelPath *path = &model->paths[i];
        if (path->always.set || path->at_end.set) {
            fprintf(out, "[path p%d]\nstart = %d\nsum = %+d*health %+d*monsters %+d*chests %+d*noise\n", i,
                    path->start, path->health, path->monsters, path->chests, path->noise);
            write_range(out, "least", "most", path->always);
            write_range(out, "end-least", "end-most", path->at_end);
        }
    }
    for (int i = 0; i < model->content_count; i++) {
        const ModelContent *content = &model->contents[i];
        fprintf(out, "[content c%d]\nkind = %s\nhealth = %d\nhealth-per-depth = %d\nmonsters = %d\n", i,
                room_kind_name((RoomContent){content->item, .monsters = (uint8_t)content->monsters}),
                content->health, content->health_per_depth, content->monsters);
        fprintf(out, "value = %d\nvalue-per-depth = %d\nscore-noise = %d\n", content->value,
                content->value_per_depth, content->noise);
        write_range(out, "least", "most", content->count);
        write_range(out, "from-depth", "to-depth", content->depths);
        write_contents(out, "never-beside", content->never_beside);
        write_contents(out, "only-beside", content->only_beside);
        write_contents(out, "must-be-beside", content->must_be_beside);
        if (is_of_version_2) {
            write_expedition_keys(out, content);
        }
    }
}

VaultRules *rules_from_model(const RulesModel *model, Mode mode) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write_model(out, model);
    fclose(out);
    VaultRules *rules = allocate(1, sizeof *rules);
    rules->mode = mode;
    Problem problem;
    if (!rules_read(rules, text, size, "random", &problem)) {
        fail_msg("%s\n%s", problem.text, text);
    }
    free(text);
    return vault_rules_share(rules);
}
