/* bench-recordings FILE [PLAYERS MINUTES PARTY-SIZE MODE]
 *
 * Given the numbers, first records that many playing bots into a new FILE. Then measures the recording: its
 * size, the time to open, seek and verify it, and what recording it costs the server's tick. All times are
 * CPU time. */
#include "client/core/playback.h"
#include "common/protocol/recording/reader.h"
#include "server/store/recording/capture.h"
#include "server/store/recording/recorder.h"
#include "server/store/recording/recording_file.h"
#include "tests/sim/sim.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SEEKS 200
#define TICKS_PER_HOUR (3600.0 * TICKS_PER_SECOND)

static double milliseconds(Micros span) {
    return (double)span / MILLISECOND;
}

static void record(const char *path, int players, int minutes, int party_size, Mode mode) {
    Sim *sim = sim_prepare((uint64_t)players);
    text_copy(sim->options.record, sizeof sim->options.record, path);
    sim->options.mode = (int)mode;
    sim->options.max_players = players;
    sim->options.party_size = party_size;
    sim_start_server(sim);
    for (int i = 0; i < players; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "bot%d", i);
        sim_give_brain(sim_connect(sim, &(SimClientDesc){.name = name}), BEHAVIOUR_PLAY, (uint64_t)i + 1);
        sim_run_ms(sim, 5);
    }
    sim_run_ms(sim, minutes * INT64_C(60000));
    sim_destroy(sim);
}

static bool go_on(void *owner, int percent) {
    (void)owner;
    (void)percent;
    return true;
}

static bool measure_playback(const char *path, Problem *problem) {
    Micros start = clock_cpu();
    FILE *stream = recording_open_converted(path, go_on, NULL, problem);
    Playback *playback = stream ? playback_open(stream, path, problem) : NULL;
    if (!playback) {
        return false;
    }
    printf("opening, with any conversion: %.1f ms\n", milliseconds(clock_cpu() - start));
    const PlaybackInfo *info = playback_info(playback);
    static View view;
    Random random = {1};
    Micros worst = 0;
    Micros total = 0;
    for (int i = 0; i < SEEKS; i++) {
        Tick tick =
            info->first_tick + random_below(&random, (uint32_t)(info->last_tick - info->first_tick + 1));
        start = clock_cpu();
        playback_seek(playback, fractional_tick(tick));
        playback_view(playback, &view);
        Micros spent = clock_cpu() - start;
        worst = MAX(worst, spent);
        total += spent;
    }
    printf("%d seeks: mean %.1f ms, worst %.1f ms\n", SEEKS, milliseconds(total / SEEKS),
           milliseconds(worst));
    playback_close(playback);
    return true;
}

/* Plays the file's commands again, and records them into a second file. */
static void measure_recorder(const char *path, RecordingReader *reader, Worlds *worlds) {
    Problem problem;
    Recorder *recorder = recorder_create(path, worlds, NULL, &problem);
    assert(recorder);
    static GameCommand inputs[PLAYER_SLOTS];
    size_t input_count = 0;
    int64_t ticks = 0;
    int64_t player_ticks = 0;
    Micros stepping = 0;
    Micros recording = 0;
    Micros worst = 0;
    for (Record record; (record = recording_read(reader)).kind < RECORD_END;) {
        Arrival arrival;
        GameCommand command;
        if (record.kind == RECORD_STEP) {
            /* Inputs are timed together, since reading the clock costs more than recording one. */
            Micros start = clock_cpu();
            for (size_t i = 0; i < input_count; i++) {
                recorder_note_command(recorder, &inputs[i], (GameEvents){0});
            }
            Micros noted = clock_cpu();
            worlds_step(worlds);
            Micros stepped = clock_cpu();
            recorder_note_step(recorder, worlds_take_events(worlds));
            Micros spent = clock_cpu() - stepped + noted - start;
            stepping += stepped - noted;
            recording += spent;
            worst = MAX(worst, spent);
            input_count = 0;
            ticks++;
            player_ticks += (int64_t)worlds_players(worlds)->count;
        } else if (record.kind == RECORD_ENTRY &&
                   (record.table == TABLE_INPUTS || record.table == TABLE_COMMANDS) &&
                   restore_command((RecordingTable)record.table, record.key, record.row, &command,
                                   &arrival)) {
            worlds_apply(worlds, &command);
            if (command.kind == COMMAND_INPUT && input_count < PLAYER_SLOTS) {
                inputs[input_count++] = command;
            } else {
                recorder_note_command(recorder, &command, worlds_take_events(worlds));
            }
        }
    }
    recorder_discard(recorder);
    FILE *stream = fopen(path, "rb");
    assert(stream);
    fseeko(stream, 0, SEEK_END);
    double hours = (double)player_ticks / TICKS_PER_HOUR;
    printf("%.2f player-hours, at %.2f MB each\n", hours, (double)ftello(stream) / 1e6 / hours);
    fclose(stream);
    printf("a tick: %.3f ms to play, and %.3f ms to record; the worst took %.2f ms to record\n",
           milliseconds(stepping) / (double)ticks, milliseconds(recording) / (double)ticks,
           milliseconds(worst));
}

int main(int argc, char **argv) {
    if ((argc != 2 && (argc != 6 || mode_named(argv[5]) == MODE_COUNT)) ||
        file_exists(argv[1]) != (argc == 2)) {
        fputs("usage: bench-recordings FILE, or bench-recordings NEW-FILE PLAYERS MINUTES PARTY-SIZE MODE\n",
              stderr);
        return EXIT_FAILURE;
    }
    const char *path = argv[1];
    if (argc == 6) {
        record(path, (int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10),
               (int)strtol(argv[4], NULL, 10), mode_named(argv[5]));
    }
    Problem problem;
    Verification verification;
    Micros start = clock_cpu();
    bool is_good = recording_verify(path, &verification, &problem);
    printf("verifying: %.0f ms\n", milliseconds(clock_cpu() - start));
    if (!is_good || !measure_playback(path, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    FILE *stream = fopen(path, "rb");
    RecordingReader *reader =
        recording_reader_open(&(RecordingReaderDesc){stream, path, .schema = &recording_schema}, &problem);
    Worlds *worlds = reader && verification.is_simulated ? restore_worlds(reader) : NULL;
    if (worlds) {
        measure_recorder(path, reader, worlds);
    }
    worlds_destroy(worlds);
    recording_reader_close(reader);
    fclose(stream);
    return EXIT_SUCCESS;
}
