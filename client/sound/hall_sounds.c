#include "client/sound/hall_sounds.h"

#include "client/sound/thing_sounds.h"
#include "common/world/hall.h"
#include "common/world/threat.h"

#define EIGHTH_TICKS 24

/* In eighths from the warden's end, and in semitones from D. It climbs through D, G, A and D. */
static const struct {
    int eighth, semitones;
    Cue cue;
} tune[] = {
    {2, 0, CUE_DAWN_HORNS},  {2, -12, CUE_DAWN_BELL}, {5, -5, CUE_DAWN_BELL},   {7, 0, CUE_DAWN_BELL},
    {10, 4, CUE_DAWN_BELL},  {12, 5, CUE_DAWN_HORNS}, {12, 5, CUE_DAWN_BELL},   {15, 4, CUE_DAWN_BELL},
    {16, 2, CUE_DAWN_BELL},  {18, 0, CUE_DAWN_BELL},  {20, 9, CUE_DAWN_BELL},   {22, 7, CUE_DAWN_HORNS},
    {22, 7, CUE_DAWN_BELL},  {25, 2, CUE_DAWN_BELL},  {26, 4, CUE_DAWN_BELL},   {28, 7, CUE_DAWN_BELL},
    {30, 11, CUE_DAWN_BELL}, {32, 0, CUE_DAWN_HORNS}, {32, 12, CUE_DAWN_HORNS}, {32, 12, CUE_DAWN_BELL},
    {35, 7, CUE_DAWN_BELL},  {36, 12, CUE_DAWN_BELL}, {37, 16, CUE_DAWN_BELL},  {38, 19, CUE_DAWN_BELL}};

HallSounds hall_sounds_start(const View *view) {
    const Journey *journey = &view->status.journey;
    HallSounds sounds = {.ending_ticks =
                             journey->hall == HALL_ENDING ? ENDING_TICKS - journey->hall_ticks : 0};
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        sounds.newest_threat =
            thing_is_threat(seen->look.kind) ? MAX(sounds.newest_threat, seen->id) : sounds.newest_threat;
        sounds.was_exposed |= seen->look.is_exposed;
    }
    return sounds;
}

void hall_sounds_update(HallSounds *last, const View *view, Tick elapsed, VoicePool *pool) {
    if (view->status.journey.hall == HALL_NONE || !hall_holds(view->body.position)) {
        return;
    }
    HallSounds now = hall_sounds_start(view);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_is_threat(seen->look.kind)) {
            const ThingSounds *sounds = thing_sounds(seen->look.kind);
            int age = look_age(seen->look, view->terrain.tick);
            Cue cue = age >= 0 && age < elapsed        ? sounds->entering[POSE_STRIKING]
                      : seen->id > last->newest_threat ? sounds->use
                                                       : CUE_NONE;
            voice_pool_play(pool, (PlayRequest){.cue = cue,
                                                .pitch = sounds->pitch,
                                                .place = seen->position,
                                                .source = seen->look.kind});
        }
    }
    if (now.was_exposed && !last->was_exposed) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_WARDEN_EXPOSED});
    }
    int beat = thing_row(hall_warden(view->body.position.depth))->warden.beat_ticks;
    if (beat > 0 && view->status.journey.hall == HALL_FIGHT && view->terrain.tick % beat < elapsed) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_HAMMER_BEAT});
    }
    for (size_t i = 0; i < COUNT_OF(tune); i++) {
        int at = WARDEN_DYING_TICKS + tune[i].eighth * EIGHTH_TICKS;
        if (last->ending_ticks < at && at <= now.ending_ticks) {
            voice_pool_play(pool,
                            (PlayRequest){.cue = tune[i].cue, .pitch = exp2f((float)tune[i].semitones / 12)});
        }
    }
    *last = now;
}
