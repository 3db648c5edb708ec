#include "client/desktop/play/saves.h"

#include "common/os/server_folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

Path save_folder(const Profile *profile, const Save *save) {
    Path saves = path_join(profile->folder.text, SAVES_FOLDER);
    return path_join(saves.text, save->folder_name);
}

bool save_delete(const Profile *profile, const Save *save, Problem *problem) {
    Path folder = save_folder(profile, save);
    if (file_is_locked(path_join(folder.text, LOCK_FILE).text)) {
        return problem_set(problem, "a server is running this game. Stop it first");
    }
    return folder_remove(folder.text) ||
           problem_set(problem, "cannot delete %s: %s", folder.text, strerror(errno));
}

static void add_save(SaveList *list, const Save *save) {
    size_t place = 0;
    while (place < list->count && list->saves[place].summary.saved_at > save->summary.saved_at) {
        place++;
    }
    if (place < SAVES_LISTED) {
        list->count = MIN(list->count + 1, SAVES_LISTED);
        memmove(list->saves + place + 1, list->saves + place, (list->count - 1 - place) * sizeof *save);
        list->saves[place] = *save;
    }
}

static bool read_save(void *save_list, const char *name) {
    SaveList *list = save_list;
    Save save = {0};
    snprintf(save.folder_name, sizeof save.folder_name, "%s", name);
    Path folder = save_folder(&list->profile, &save);
    if (name[0] == '.' || file_is_regular(folder.text)) {
        return true;
    }
    Problem problem;
    if (!save_summary_read(folder.text, &list->profile.key.public_key, &save.summary, &problem)) {
        save.summary = (SaveSummary){0};
        save.damage = problem;
    }
    if (save.summary.has_save || save.damage.text[0]) {
        add_save(list, &save);
    }
    return true;
}

void saves_read(void *save_list) {
    SaveList *list = save_list;
    list->records.profile = list->profile;
    records_gather(&list->records);
    folder_each(path_join(list->profile.folder.text, SAVES_FOLDER).text, read_save, save_list);
}
