#include "client/tools/bench_scenes.h"
#include "client/tools/commands.h"
#include "client/tools/output.h"
#include "common/os/clock.h"

#include <jansson.h>
#include <stdlib.h>

#define WARM_UP_FRAMES 10

typedef struct BenchOptions {
#define OPTIONS_FILE "client/tools/bench_options.def"
#include "common/options/option_fields.h"
} BenchOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/tools/bench_options.def"
#define OPTIONS_TYPE BenchOptions
#include "common/options/option_specs.h"
};

/* In milliseconds. */
typedef struct BenchTimes {
    double start; /* Creating the renderer and drawing its first frame. */
    double mean, median, p99, worst;
    double cpu_mean, wall_mean;
} BenchTimes;

static int compare_times(const void *a, const void *b) {
    return (*(const Micros *)a > *(const Micros *)b) - (*(const Micros *)a < *(const Micros *)b);
}

static double milliseconds(Micros time) {
    return (double)time / MILLISECOND;
}

static void draw_next(const BenchOptions *options, BenchScene *bench, Renderer *renderer, Frame frame) {
    Scene *scene = bench_scene_next(bench);
    scene->ascii_look = options->ascii;
    renderer_draw(renderer, scene, frame);
}

static void time_frames(const BenchOptions *options, BenchScene *bench, Renderer *renderer, Frame frame,
                        BenchTimes *timing) {
    for (int i = 1; i < WARM_UP_FRAMES; i++) {
        draw_next(options, bench, renderer, frame);
    }
    /* Processor time leaves out other programs, but only the wall clock shows what threads gain. */
    Micros (*now)(void) = options->threads == 1 ? clock_cpu : clock_now;
    size_t count = (size_t)options->frames;
    Micros *times = allocate(count, sizeof *times);
    Micros cpu_start = clock_cpu();
    Micros wall_start = clock_now();
    Micros last = now();
    for (size_t i = 0; i < count; i++) {
        draw_next(options, bench, renderer, frame);
        times[i] = now() - last;
        last += times[i];
    }
    timing->cpu_mean = milliseconds(clock_cpu() - cpu_start) / options->frames;
    timing->wall_mean = milliseconds(clock_now() - wall_start) / options->frames;
    timing->mean = options->threads == 1 ? timing->cpu_mean : timing->wall_mean;
    qsort(times, count, sizeof *times, compare_times);
    timing->median = milliseconds(times[count / 2]);
    timing->p99 = milliseconds(times[count * 99 / 100]);
    timing->worst = milliseconds(times[count - 1]);
    free(times);
}

static void report(const BenchOptions *options, const char *isa, BenchTimes timing) {
    if (!options->json) {
        printf("%d frames of %dx%d on %d thread%s (%s): %.3f ms a frame, %.3f ms at the 99th percentile, "
               "without the HUD or presenting\n",
               options->frames, options->size.width, options->size.height, options->threads,
               options->threads == 1 ? "" : "s", isa, timing.mean, timing.p99);
        return;
    }
    json_t *object = json_pack(
        "{si si si si ss sf sf sf sf sf sf sf}", "frames", options->frames, "width", options->size.width,
        "height", options->size.height, "threads", options->threads, "isa", isa, "ms_per_frame", timing.mean,
        "ms_median", timing.median, "ms_p99", timing.p99, "ms_worst", timing.worst, "cpu_ms_per_frame",
        timing.cpu_mean, "wall_ms_per_frame", timing.wall_mean, "start_ms", timing.start);
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(object);
}

static int run(const void *values, const Invocation *invocation) {
    const BenchOptions *options = values;
    Problem problem;
    if (options->out_given && output_kind(options->out) != OUTPUT_PNG) {
        return command_misused(invocation->command, "--out must end in .png");
    }
    if (!render_isa_available((RenderIsa)options->isa)) {
        problem_set(&problem,
                    "this processor lacks that instruction set; leave out --isa to use the best it has");
        return command_failed(invocation->command, &problem);
    }
    BenchScene *bench = bench_scene_create((BenchSceneKind)options->scene, options->seed,
                                           options->depth_given ? (Depth)options->depth : 0);
    Frame frame = frame_create(options->size.width, options->size.height);
    Micros start = clock_cpu();
    Renderer *renderer = renderer_create(&(RendererDesc){options->threads, (RenderIsa)options->isa});
    draw_next(options, bench, renderer, frame);
    BenchTimes timing = {.start = milliseconds(clock_cpu() - start)};
    time_frames(options, bench, renderer, frame, &timing);
    report(options, renderer_isa_name(renderer), timing);
    bool saved = !options->out_given || output_png(options->out, frame, &problem);
    renderer_destroy(renderer);
    frame_destroy(frame);
    bench_scene_destroy(bench);
    return saved ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

const Command bench_command = {
    .name = "gloam bench",
    .summary = "Time the renderer on a flight through the maze",
    .description =
        "Draws the maze into 32-bit frames with every effect on, and needs no display. The times leave out "
        "the HUD and presenting, which gloam --report-timing includes. One thread is timed by the "
        "processor time it uses, and several by the wall clock.",
    COMMAND_OPTIONS(BenchOptions, specs),
    .run = run};
