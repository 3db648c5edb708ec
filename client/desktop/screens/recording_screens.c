/* Choosing a recording, and waiting for it to open. */
#include "client/desktop/screens/screens.h"
#include "client/desktop/viewer/recording_list.h"
#include "client/desktop/viewer/timeline.h"
#include "common/base/calendar.h"

static void watch_listed(UiState *ui, int index) {
    const RecordingList *list = task_result(ui->recordings);
    ui_watch(ui, recording_path(&ui->profile, &list->recordings[index]).text);
}

static void watch_typed(UiState *ui) {
    const char *path = text_trim(ui->recording_file);
    if (path[0]) {
        ui_watch(ui, strncmp(path, "~/", 2) == 0 ? path_in_home(path + 2).text : path);
    }
}

static void describe(MenuItem *item, const ListedRecording *recording) {
    /* Those that the game names are named by their date. */
    bool is_dated = recording->is_own && strspn(recording->file_name, "0123456789-") > 10;
    text_clean(item->label, sizeof item->label,
               is_dated ? calendar_local(recording->modified_at, "%d %b %Y, %H:%M").text
                        : recording->file_name);
    if (recording->reading != LISTED_READ) {
        menu_describe(item, "%s", recording->reading == LISTED_OLD ? "From Gloam 0.1.0" : "Cannot be read");
        return;
    }
    char names[RECORDING_NAMES_SHOWN * (NAME_SIZE + 2)] = "";
    size_t length = 0;
    for (size_t i = 0; i < recording->name_count; i++) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", i > 0 ? ", " : "",
                                   recording->names[i]);
    }
    char shown[32];
    text_copy(shown, sizeof shown, names);
    menu_describe(item, "%s%s   %s", shown, recording->has_more_names || length >= sizeof shown ? "..." : "",
                  clock_text(recording->length).text);
}

void add_recording_switch(UiState *ui) {
    MenuItem *item = menu_add(&ui->menu, ITEM_SWITCH, "Record my games");
    item->flag = &ui->settings.keep_recordings;
    item->help = "Games that you start or host then appear under Recordings";
}

void screen_recordings(UiState *ui) {
    Menu *menu = &ui->menu;
    const RecordingList *list = task_result(ui->recordings);
    menu_begin(menu, "RECORDINGS");
    if (!list) {
        return;
    }
    if (list->count == 0) {
        menu_add(
            menu, ITEM_NOTE,
            "No recordings yet. With the switch below, each game that you start or host leaves one here.");
    }
    for (size_t i = 0; i < list->count; i++) {
        MenuItem *item = menu_choice(menu, "", watch_listed, (int)i);
        describe(item, &list->recordings[i]);
        item->help = list->recordings[i].is_own ? "In the recordings folder, beside your saves"
                                                : "In the folder that Gloam was started from";
    }
    add_recording_switch(ui);
    MenuItem *field =
        menu_field(menu, "Another file", (TextField){ui->recording_file, sizeof ui->recording_file, false},
                   "Type its path");
    field->action = watch_typed;
    field->help = "You can also drop a recording on this window";
    add_back(ui);
}

void screen_opening_recording(UiState *ui) {
    Menu *menu = &ui->menu;
    const Viewer *viewer = ui->viewer;
    int percent = viewer->opening.percent_converted;
    menu_begin(menu, viewer->has_failed ? "CANNOT PLAY" : "OPENING");
    if (viewer->has_failed) {
        add_problem(ui, &viewer->problem);
        /* A message may start with the file's name, which must stay as it is spelt. */
        const char *file = viewer->opening.file.text;
        if (strncmp(viewer->problem.text, file, strlen(file)) == 0 && SDL_isalpha(file[0])) {
            menu->items[menu->count - 1].label[0] = file[0];
        }
    } else if (percent >= 0) {
        menu_add(menu, ITEM_NOTE,
                 "This recording is from Gloam 0.1.0, and is being converted: %d%%. The file itself stays as "
                 "it is.",
                 percent);
    } else {
        menu_add(menu, ITEM_NOTE, "Reading the recording...");
    }
    menu_button(menu, viewer->has_failed ? "Back" : "Cancel", ui_back);
}
