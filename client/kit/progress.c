#include "client/kit/progress.h"

#include "client/core/view.h"
#include "common/render/ascii.h"

#include <inttypes.h>
#include <stdlib.h>

#define PROGRESS_PERIOD (250 * MILLISECOND)
#define LIVE_PERIOD (SECOND / 15)
#define STILL_PERIOD (5 * SECOND)

#define COLUMNS_MAX 200
#define ROWS_MAX 60
#define CAPTION_ROWS 2

#define CLEAR_LINE "\r\033[K"
#define CLEAR_BELOW "\033[J"
#define CURSOR_HOME "\033[H"

struct Progress {
    Renderer *renderer; /* NULL unless it watches. */
    bool is_live, has_shown;
    Micros due;
    View view;
    Scene scene;
    char picture[ASCII_TEXT_SIZE(COLUMNS_MAX, ROWS_MAX)];
};

Progress *progress_create(bool watches) {
    Progress *progress = allocate(1, sizeof *progress);
    progress->renderer = watches ? renderer_create(&(RendererDesc){0}) : NULL;
    progress->is_live = descriptor_terminal(watches ? STANDARD_OUTPUT : STANDARD_ERROR).exists;
    progress->due = watches || progress->is_live ? INT64_MIN : NEVER;
    return progress;
}

void progress_destroy(Progress *progress) {
    if (progress->is_live && progress->has_shown) {
        fputs(CLEAR_LINE, progress->renderer ? stdout : stderr);
    }
    if (progress->renderer) {
        renderer_destroy(progress->renderer);
    }
    free(progress);
}

/* A line that wrapped could not be written over. */
static void print_cut(FILE *out, const char *line) {
    char cut[COLUMNS_MAX];
    size_t columns = (size_t)descriptor_terminal(out == stdout ? STANDARD_OUTPUT : STANDARD_ERROR).columns;
    text_copy(cut, MIN(sizeof cut, columns), line);
    fputs(cut, out);
}

static void print_progress(FILE *out, const Swarm *swarm) {
    Report report = swarm_report(swarm);
    const double *values = report.values;
    char line[256];
    snprintf(line, sizeof line,
             "%.0f s  %.0f/%.0f connected  %.0f shots  %.0f hits  %.0f deaths  deepest %.0f",
             values[REPORT_SECONDS], values[REPORT_JOINED] - values[REPORT_DROPPED], values[REPORT_COUNT],
             values[REPORT_SHOTS], values[REPORT_HITS], values[REPORT_DEATHS], values[REPORT_DEEPEST]);
    print_cut(out, line);
}

static void print_view(Progress *progress, const Client *client) {
    static const char *const lives[LIFE_COUNT] = {"", "  FALLEN", "  GAME OVER", "  WAITING", ""};
    const View *view = &progress->view;
    Terminal size = descriptor_terminal(STANDARD_OUTPUT);
    view_to_scene(view, &progress->scene);
    renderer_draw_text(progress->renderer, &progress->scene, CLAMP(size.columns - 1, 1, COLUMNS_MAX),
                       CLAMP(size.rows - CAPTION_ROWS, 1, ROWS_MAX), progress->picture);
    fputs(progress->picture, stdout);
    char line[256];
    snprintf(line, sizeof line, "%s  health %d  ammo %u  score %" PRId64 "  depth %u%s",
             client_state(client)->welcome.name, view->status.vitals.health, view->body.ammo,
             view->status.sheet.score, view->body.position.depth, lives[view->status.life]);
    print_cut(stdout, line);
}

static void show_view(Progress *progress, const Swarm *swarm, Micros now) {
    const Client *client = swarm_first_client(swarm);
    if (!client || !client_view(client, &progress->view)) {
        return;
    }
    if (progress->is_live) {
        fputs(progress->has_shown ? CURSOR_HOME : CURSOR_HOME CLEAR_BELOW, stdout);
    }
    print_view(progress, client);
    fputs(progress->is_live ? CLEAR_BELOW "\n" : "\n", stdout);
    print_progress(stdout, swarm);
    fputs(progress->is_live ? "" : "\n\n", stdout);
    fflush(stdout);
    progress->due = now + (progress->is_live ? LIVE_PERIOD : STILL_PERIOD);
    progress->has_shown = true;
}

void progress_show(Progress *progress, const Swarm *swarm, Micros now) {
    /* A terminal keeps real time, however fast a simulated game runs. */
    now = progress->is_live ? clock_now() : now;
    if (now < progress->due) {
        return;
    }
    if (progress->renderer) {
        show_view(progress, swarm, now);
        return;
    }
    fputs(CLEAR_LINE, stderr);
    print_progress(stderr, swarm);
    progress->due = now + PROGRESS_PERIOD;
    progress->has_shown = true;
}
