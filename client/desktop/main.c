#include "client/desktop/app.h"
#include "client/tools/commands.h"

#define BOX_COLUMNS 72

/* For somebody who clicked an icon, and so has no terminal. Waits until the box is closed. */
static void failure_box_show(const char *message) {
    const char *driver = SDL_getenv("SDL_VIDEODRIVER");
    if (driver && (SDL_strcasecmp(driver, "dummy") == 0 || SDL_strcasecmp(driver, "offscreen") == 0)) {
        return;
    }
    /* On X11 the box wraps nothing, and would grow wider than the screen. */
    char *text = SDL_strdup(message);
    if (!text) {
        return;
    }
    char *line = text;
    for (char *gap = SDL_strchr(text, ' '); gap;) {
        char *next = SDL_strchr(gap + 1, ' ');
        if ((next ? next : gap + SDL_strlen(gap)) - line > BOX_COLUMNS) {
            *gap = '\n';
            line = gap + 1;
        }
        gap = next;
    }
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Gloam", text, NULL);
    SDL_free(text);
}

static int run(const void *options, const Invocation *invocation) {
    const Settings *settings = options;
    const Command *command = invocation->command;
    bool is_own_game = settings->solo || settings->host || settings->daily;
    Problem problem;
    Destination destination;
    Bindings bindings;
    if (settings->address_given && (is_own_game || settings->mode_given || settings->tier_given ||
                                    settings->seed_given || settings->record_given)) {
        return command_misused(command, "--solo, --host, --daily, --tier, --mode, --seed and --record are "
                                        "for your own game, so they take no address");
    }
    if ((settings->daily || settings->tier != 0) && settings->mode_given &&
        !mode_rules((Mode)settings->mode)->has_camps) {
        return command_misused(command, "%s is for an expedition, so it does not go with --mode %s",
                               settings->daily ? "--daily" : "--tier",
                               mode_rules((Mode)settings->mode)->name);
    }
    if (settings->daily && settings->seed_given) {
        return command_misused(command,
                               "--daily takes its maze from the date, so it does not go with --seed");
    }
    if (settings->calling_given &&
        (settings->spectate || (settings->mode_given && !mode_rules((Mode)settings->mode)->has_camps))) {
        return command_misused(command,
                               "--calling is for a hero in an expedition, so it does not go with %s%s",
                               settings->spectate ? "--spectate" : "--mode ",
                               settings->spectate ? "" : mode_rules((Mode)settings->mode)->name);
    }
    if (settings->spectate && !settings->address_given) {
        return command_misused(command, "--spectate needs the address of a server");
    }
    if ((settings->address_given && !destination_parse(settings->address, &destination, &problem)) ||
        !bindings_read(settings, DEVICE_KEYBOARD, &bindings, &problem)) {
        return command_misused(command, "%s", problem.text);
    }
    App *app = app_create(settings, &problem);
    if (!app) {
        return command_failed(command, &problem);
    }
    app_run(app);
    if (settings->report_timing) {
        timing_report(&app->timing, stdout);
    }
    bool ends_in_failure = ui_explain_failure(&app->ui, &problem);
    Problem unsaved;
    if (!app_destroy(app, &unsaved)) {
        return command_failed(command, &unsaved);
    }
    /* The window has shown this already, so it needs no box. */
    return ends_in_failure ? command_failed(&(Command){.name = command->name}, &problem) : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    Command replay = replay_options;
    Command gloam = play_options;
    gloam.run = replay.run = run;
    gloam.show_failure = replay.show_failure = failure_box_show;
    gloam.subcommands = (const Command *const[]){&map_command, &shot_command, &bench_command, &replay, NULL};
    return command_main(&gloam, argc, argv);
}
