#include "client/desktop/journal/codex.h"

#include "client/desktop/journal/codex_entries.h"
#include "client/desktop/play/journal_file.h"

#include <string.h>

#define MEETING_RANGE CELLS(6)

static bool is_made_out(const View *view, const ViewEntity *seen) {
    bool is_in_disguise = thing_has(seen->look.kind, DISGUISED) && seen->look.pose == POSE_ASLEEP;
    return !is_in_disguise && view_sees(view, seen->position, MEETING_RANGE) &&
           (view->light_count == 0 || thing_has(seen->look.kind, DOOMS) ||
            view_light_at(view, seen->position) > 0);
}

void codex_look(Codex *codex, const View *view) {
    const Status *status = &view->status;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        codex->things[seen->look.kind] = codex->things[seen->look.kind] || is_made_out(view, seen);
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        codex->things[ghost->state.kind] |=
            ghost->radius > 0 && view_sees(view, ghost->position, MEETING_RANGE);
    }
    for (size_t i = 0; i < BUILD_SIZE; i++) {
        codex->things[status->build.kinds[i]] = true;
    }
    for (size_t i = 0; i < OFFER_CARDS; i++) {
        codex->things[status->offer.cards[i].thing] = true;
    }
    codex->things[status->stats.weapon] = codex->things[status->vitals.hurt.cause] = true;
    codex->strata[stratum_at(mode_rules(status->mode), view->body.position.depth)] |=
        !status->journey.is_in_camp;
}

static bool is_list_of_names(json_t *names) {
    bool is_sound = json_is_array(names);
    for (size_t i = 0; is_sound && i < json_array_size(names); i++) {
        is_sound = json_is_string(json_array_get(names, i));
    }
    return is_sound;
}

static bool read_lists(json_t *root, void *fields) {
    json_t *things = json_object_get(root, "things");
    json_t *strata = json_object_get(root, "strata");
    return is_list_of_names(things) && is_list_of_names(strata) &&
           json_object_set(fields, "things", things) == 0 && json_object_set(fields, "strata", strata) == 0;
}

static const JournalFormat format = {"gloam-codex", 1, 1 << 20, read_lists};

/* Returns whether the list grew. */
static bool merge_name(json_t *names, const char *name, bool *is_met) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0) {
            *is_met = true;
            return false;
        }
    }
    return *is_met && json_array_append_new(names, json_string(name)) == 0;
}

void codex_merge(Codex *codex, const Profile *profile, Problem *warning) {
    Path path = path_join(profile->folder.text, CODEX_FILE);
    json_t *fields = json_pack("{s[] s[]}", "things", "strata");
    bool is_writable = journal_file_load(&format, profile, path.text, fields, warning);
    bool has_grown = false;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (codex_section_of(kind) != SECTION_COUNT) {
            has_grown |=
                merge_name(json_object_get(fields, "things"), thing_row(kind)->name, &codex->things[kind]);
        }
    }
    for (Stratum stratum = 1; stratum < STRATUM_COUNT; stratum++) {
        has_grown |= merge_name(json_object_get(fields, "strata"), stratum_row(stratum)->name,
                                &codex->strata[stratum]);
    }
    if (is_writable && has_grown) {
        journal_file_save(&format, path.text, json_incref(fields), warning);
    }
    json_decref(fields);
}
