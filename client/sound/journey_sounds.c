#include "client/sound/journey_sounds.h"

#include "client/sound/thing_sounds.h"

/* The torch is in the left hand. */
#define TORCH_SIDE (-.3F)

/* A countdown's last seconds are drummed. */
#define DRUMMED_SECONDS 3

/* The work that takes time. Its sound climbs by an octave from start to end. */
static const Cue work_cues[HAND_ACTION_COUNT] = {
    [HAND_REVIVE] = CUE_REVIVING,
    [HAND_KINDLE] = CUE_KINDLING,
    [HAND_RELIGHT] = CUE_STRIKING_FLINT,
    [HAND_SHARE_OIL] = CUE_POURING,
};

JourneySounds journey_sounds_start(const View *view) {
    return (JourneySounds){view->status.journey, view->body.is_shuttered};
}

static void play_at_hand(VoicePool *pool, Cue cue, float gain) {
    voice_pool_play(pool, (PlayRequest){.cue = cue, .gain = gain, .right = TORCH_SIDE});
}

static void play_flame(const View *view, VoicePool *pool) {
    const Journey *journey = &view->status.journey;
    if (journey->is_carrying) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = thing_sounds(THING_EMBER)->during[POSE_READY], .gain = .6F});
        return;
    }
    if (journey->torch != TORCH_BURNING || journey->fuel_ticks == 0 || view->body.is_shuttered) {
        return;
    }
    play_at_hand(pool, CUE_TORCH_FLAME, 1);
    float left =
        (float)journey->fuel_ticks / (float)MAX(mode_rules(view->status.mode)->torch_sputter_ticks, 1);
    if (left < 1) {
        play_at_hand(pool, CUE_TORCH_SPUTTER, mix(1, .45F, left));
    }
}

static void play_torch(const JourneySounds *last, const View *view, VoicePool *pool) {
    const Journey *before = &last->journey;
    const Journey *now = &view->status.journey;
    /* The body is predicted, so this is heard in the frame in which the key is pressed. */
    if (view->body.is_shuttered != last->is_shuttered) {
        play_at_hand(pool, view->body.is_shuttered ? CUE_SHUTTER_CLOSE : CUE_SHUTTER_OPEN, 1);
    }
    if (now->fuel_ticks == 0 && before->fuel_ticks > 0) {
        play_at_hand(pool, CUE_TORCH_OUT, 1);
    }
    if ((now->torch == TORCH_PLANTED) != (before->torch == TORCH_PLANTED)) {
        play_at_hand(pool, now->torch == TORCH_PLANTED ? CUE_PUT_DOWN : CUE_TORCH_TAKEN, 1);
    }
    if (before->is_carrying && !now->is_carrying) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_PUT_DOWN, .pitch = .8F});
    }
    play_flame(view, pool);
}

static void play_work(HandAction action, float progress, VoicePool *pool) {
    if (progress > 0) {
        voice_pool_play(
            pool,
            (PlayRequest){.cue = work_cues[action], .gain = mix(.6F, 1, progress), .pitch = exp2f(progress)});
    }
}

static int seconds_to_go(const Journey *journey) {
    return (journey->countdown_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void play_leaving(const Journey *before, const Journey *now, VoicePool *pool) {
    int seconds = seconds_to_go(now);
    if (seconds > 0 && seconds != seconds_to_go(before)) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = seconds > DRUMMED_SECONDS ? CUE_COUNTDOWN : CUE_COUNTDOWN_END});
    }
    bool is_called_off = seconds == 0 && seconds_to_go(before) > 1;
    if (now->phase == before->phase && (is_called_off || (before->is_ready && !now->is_ready))) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_UNREADY});
    }
}

void journey_sounds_update(JourneySounds *last, const View *view, VoicePool *pool) {
    const Status *status = &view->status;
    const Journey *journey = &status->journey;
    if (journey->phase != JOURNEY_NONE) {
        if (status->life == LIFE_ALIVE) {
            play_torch(last, view, pool);
            play_work(journey->action, (float)journey->action_percent / 100, pool);
        } else if (status->life == LIFE_FALLEN) {
            /* The fallen hear what their helper does. */
            int ticks = MAX(mode_rules(status->mode)->revival_ticks, 1);
            play_work(HAND_REVIVE, MIN((float)status->vitals.revival_ticks / (float)ticks, 1), pool);
        }
        play_leaving(&last->journey, journey, pool);
    }
    *last = journey_sounds_start(view);
}
