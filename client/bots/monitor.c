#include "client/bots/monitor.h"

#include "client/core/view.h"
#include "common/render/ascii.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define PROGRESS_PERIOD (250 * MILLISECOND)
#define LIVE_PERIOD (SECOND / 15)
#define STILL_PERIOD (5 * SECOND)

#define COLUMNS_MAX 200
#define ROWS_MAX 60
#define CAPTION_ROWS 2

#define CLEAR_LINE "\r\033[K"
#define CLEAR_BELOW "\033[J"
#define CURSOR_HOME "\033[H"

struct Monitor {
    Renderer *renderer; /* NULL unless it watches. */
    bool is_live, has_shown;
    Micros due;
    View view;
    Scene scene;
    char picture[ASCII_TEXT_SIZE(COLUMNS_MAX, ROWS_MAX)];
};

Monitor *monitor_create(bool watches) {
    Monitor *monitor = allocate(1, sizeof *monitor);
    monitor->renderer = watches ? renderer_create(&(RendererDesc){0}) : NULL;
    monitor->is_live = isatty(watches ? STDOUT_FILENO : STDERR_FILENO);
    monitor->due = watches || monitor->is_live ? INT64_MIN : NEVER;
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    if (monitor->is_live && monitor->has_shown) {
        fputs(CLEAR_LINE, monitor->renderer ? stdout : stderr);
    }
    if (monitor->renderer) {
        renderer_destroy(monitor->renderer);
    }
    free(monitor);
}

static struct winsize window_size(FILE *out) {
    struct winsize size;
    bool is_known = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    return is_known ? size : (struct winsize){.ws_col = 80, .ws_row = 24};
}

/* A line that wrapped could not be written over. */
static void print_cut(FILE *out, const char *line) {
    char cut[COLUMNS_MAX];
    size_t columns = window_size(out).ws_col;
    text_copy(cut, MIN(sizeof cut, columns), line);
    fputs(cut, out);
}

static void print_progress(FILE *out, const Swarm *swarm, Micros now) {
    Report report = swarm_report(swarm, now);
    const double *values = report.values;
    char line[256];
    snprintf(line, sizeof line,
             "%.0f s  %.0f/%.0f connected  %.0f shots  %.0f hits  %.0f deaths  deepest %.0f",
             values[REPORT_SECONDS], values[REPORT_JOINED] - values[REPORT_DROPPED], values[REPORT_COUNT],
             values[REPORT_SHOTS], values[REPORT_HITS], values[REPORT_DEATHS], values[REPORT_DEEPEST]);
    print_cut(out, line);
}

static void print_view(Monitor *monitor, const Client *client) {
    static const char *const stages[LIFE_COUNT] = {"", "  FALLEN", "  GAME OVER", "  WAITING", ""};
    const View *view = &monitor->view;
    struct winsize size = window_size(stdout);
    view_to_scene(view, &monitor->scene);
    renderer_draw_text(monitor->renderer, &monitor->scene, CLAMP(size.ws_col - 1, 1, COLUMNS_MAX),
                       CLAMP(size.ws_row - CAPTION_ROWS, 1, ROWS_MAX), monitor->picture);
    fputs(monitor->picture, stdout);
    char line[256];
    snprintf(line, sizeof line, "%s  health %d  ammo %u  score %" PRId64 "  depth %u%s",
             client_state(client)->welcome.name, view->status.vitals.health, view->body.ammo,
             view->status.sheet.score, view->body.position.depth, stages[view->status.life]);
    print_cut(stdout, line);
}

static void show_view(Monitor *monitor, const Swarm *swarm, Micros now) {
    const Client *client = swarm_first_client(swarm);
    if (!client || !client_view(client, &monitor->view)) {
        return;
    }
    if (monitor->is_live) {
        fputs(monitor->has_shown ? CURSOR_HOME : CURSOR_HOME CLEAR_BELOW, stdout);
    }
    print_view(monitor, client);
    fputs(monitor->is_live ? CLEAR_BELOW "\n" : "\n", stdout);
    print_progress(stdout, swarm, now);
    fputs(monitor->is_live ? "" : "\n\n", stdout);
    fflush(stdout);
    monitor->due = now + (monitor->is_live ? LIVE_PERIOD : STILL_PERIOD);
    monitor->has_shown = true;
}

void monitor_show(Monitor *monitor, const Swarm *swarm, Micros now) {
    if (now < monitor->due) {
        return;
    }
    if (monitor->renderer) {
        show_view(monitor, swarm, now);
        return;
    }
    fputs(CLEAR_LINE, stderr);
    print_progress(stderr, swarm, now);
    monitor->due = now + PROGRESS_PERIOD;
    monitor->has_shown = true;
}
