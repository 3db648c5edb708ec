/* The music, the separate volumes and the captions. */
#include "client/sound/captions.h"
#include "client/sound/mood.h"
#include "client/sound/thing_sounds.h"
#include "common/content/strata.h"
#include "tests/support/test.h"
#include "tests/unit/sound/stage.h"

#include <math.h>

#define SECONDS(count) ((count)*TICKS_PER_SECOND)
#define NOTHING (-100)
#define STEPS 1000

static size_t count_notes(MusicTheme theme, float danger) {
    size_t count = 0;
    Note notes[THEME_PARTS];
    for (uint32_t step = 0; step < STEPS; step++) {
        count += score_notes(theme, 1, step, danger, notes);
    }
    return count;
}

static Mood mood_at(Depth depth) {
    Stage *stage = stage_create_expedition(false);
    stage->view.body.position.depth = depth;
    Mood mood = mood_of_view(&stage->view);
    stage_destroy(stage);
    return mood;
}

static float hear(Volumes volumes, bool is_wave, bool has_hunter) {
    Stage *stage = stage_create_expedition(false);
    sound_set_volumes(stage->sound, volumes);
    stage->view.status.journey.torch = TORCH_SNUFFED;
    stage->view.status.journey.is_wave = is_wave;
    if (has_hunter) {
        stage_add(stage, THING_STALKER, 1, 0);
    }
    Levels levels = stage_listen(stage, SECONDS(4));
    stage_destroy(stage);
    return levels.both;
}

TEST(each_stratum_has_its_own_theme_which_thickens_and_quickens_with_danger) {
    unsigned heard = 0;
    for (Stratum stratum = STRATUM_NONE + 1; stratum < STRATUM_COUNT; stratum++) {
        MusicTheme theme = mood_at((Depth)((int)stratum * mode_rules(MODE_EXPEDITION)->stratum_depths)).theme;
        assert_false(heard >> theme & 1);
        heard |= 1U << theme;
        const float dangers[] = {0, DANGER_NEAR, DANGER_FIGHT, DANGER_WARDEN};
        for (size_t i = 1; i < COUNT_OF(dangers); i++) {
            assert_true(count_notes(theme, dangers[i]) > count_notes(theme, dangers[i - 1]) * 6 / 5);
            assert_true(score_step_seconds(theme, dangers[i]) < score_step_seconds(theme, dangers[i - 1]));
        }
    }
}

TEST(every_theme_keeps_to_seven_notes_within_two_octaves_of_its_instruments) {
    for (MusicTheme theme = THEME_NONE + 1; theme < MUSIC_THEME_COUNT; theme++) {
        unsigned pitches = 0;
        for (uint32_t step = 0; step < STEPS; step++) {
            Note notes[THEME_PARTS];
            for (size_t i = score_notes(theme, step % 5, step, DANGER_WARDEN, notes); i-- > 0;) {
                assert_between(notes[i].semitones, -24, 24);
                pitches |= 1U << (notes[i].semitones + 24) % 12;
            }
        }
        assert_int_equal(__builtin_popcount(pitches), 7);
    }
}

TEST(the_music_follows_camp_hunters_the_gloam_and_death) {
    Stage *stage = stage_create_expedition(false);
    View *view = &stage->view;
    assert_true(mood_of_view(view).danger == 0);
    stage_add(stage, THING_STALKER, 3, 0);
    assert_true(mood_of_view(view).danger >= DANGER_NEAR && mood_of_view(view).danger < DANGER_FIGHT);
    view->status.journey.gloam_seconds = 0;
    assert_true(mood_of_view(view).danger >= DANGER_FIGHT);
    view->status.journey.gloam_seconds = 100;
    view->status.journey.hall = HALL_FIGHT;
    assert_true(mood_of_view(view).danger >= DANGER_FIGHT);
    view->status.journey.depth = 12;
    view->status.journey.hall = HALL_ENDING;
    assert_int_equal(mood_of_view(view).theme, THEME_NONE);
    view->status.journey.hall = HALL_OPEN;
    assert_int_equal(mood_of_view(view).theme, THEME_WON);
    view->status.journey.is_in_camp = true;
    assert_int_equal(mood_of_view(view).theme, THEME_CAMP);
    view->status.life = LIFE_DEAD;
    assert_int_equal(mood_of_view(view).theme, THEME_LOST);
    stage_destroy(stage);
}

TEST(the_music_falls_in_with_a_beat_that_players_time_themselves_by) {
    const float beat_seconds = .8F;
    Music music = {0};
    float worst = 0;
    for (int block = 0; block < 12 * SOUND_RATE / BLOCK_FRAMES; block++) {
        float now = .09F + (float)block * BLOCK_SECONDS;
        Mood mood = {THEME_FOUNDRY, 0, DANGER_FIGHT, beat_seconds, fmodf(now, beat_seconds)};
        uint32_t step = music.step;
        music_render(&music, (MusicParams){mood, 1}, &(AudioBlock){0}, (float[BLOCK_FRAMES]){0});
        worst =
            music.step != step && now > 4 ? fmaxf(worst, fabsf(remainderf(now, beat_seconds / 4))) : worst;
    }
    assert_between(music.step, 59, 61);
    assert_true(worst < .005F);
}

TEST(each_volume_governs_its_own_sounds_and_a_hunter_is_heard_over_the_music) {
    Volumes music = {.all = 1, .music = 1};
    Volumes effects = {.all = 1, .effects = 1};
    assert_true(hear((Volumes){.all = 1}, true, true) < NOTHING);
    assert_true(hear(effects, false, false) < NOTHING);
    assert_true(hear((Volumes){.all = 1, .ambience = 1}, false, false) > -60);
    assert_true(hear(music, false, false) > -50);
    assert_true(hear(music, true, false) > hear(music, false, false) + 4);
    assert_true(hear(effects, false, true) > hear(music, true, true) + 3);
}

TEST(the_title_music_fades_out_when_it_is_no_longer_asked_for) {
    Stage *stage = stage_create(false);
    sound_set_volumes(stage->sound, (Volumes){.all = 1, .music = 1});
    float peak = 0;
    for (int tick = 0; tick < SECONDS(2); tick++) {
        sound_play_title(stage->sound);
        sound_fill(stage->sound, stage->samples, TICK_FRAMES);
        peak = fmaxf(peak, stage->samples[0]);
    }
    assert_true(peak > .01F);
    stage->is_paused = true;
    stage_listen(stage, SECONDS(4));
    assert_true(stage_listen(stage, 10).both < NOTHING);
    stage_destroy(stage);
}

static const Caption *only_caption(Stage *stage, const char *expected) {
    stage_step(stage);
    const Captions *captions = sound_captions(stage->sound);
    assert_int_equal(captions->count, 1);
    char words[64];
    caption_words(captions->lines, words, sizeof words);
    assert_string_equal(words, expected);
    return captions->lines;
}

TEST(a_caption_names_its_maker_and_turns_with_the_listener_even_in_silence) {
    Stage *stage = stage_create_expedition(false);
    sound_set_volumes(stage->sound, (Volumes){0});
    ViewEntity *stalker = stage_add(stage, THING_STALKER, 0, -1);
    assert_true(only_caption(stage, "Stalker mutters")->heard.right < -.9F);
    stalker->look.pose = POSE_WINDING_UP;
    stage->view.body.heading += 0x4000;
    only_caption(stage, "Stalker crouches to leap");
    assert_true(only_caption(stage, "Stalker crouches to leap")->heard.ahead < -.9F);
    stage->view.thing_count = 0;
    stage_listen(stage, SECONDS(3));
    assert_int_equal(sound_captions(stage->sound)->count, 0);
    stage_destroy(stage);
}

TEST(a_warning_finds_room_among_many_lesser_captions_and_what_is_too_far_has_none) {
    Stage *stage = stage_create_expedition(false);
    stage_add(stage, THING_STALKER, 15, 0);
    stage_step(stage);
    const Captions *captions = sound_captions(stage->sound);
    assert_int_equal(captions->count, 0);
    for (int i = 0; i < 2 * CAPTIONS_MAX; i++) {
        stage_add(stage, THING_STALKER, 1, 0);
    }
    stage_step(stage);
    stage_add_swelling_ghost(stage, 0, 1);
    stage_listen(stage, SECONDS(1));
    size_t warnings = 0;
    for (size_t i = 0; i < captions->count; i++) {
        warnings += captions->lines[i].cue == CUE_GHOST_SWELL;
    }
    assert_int_equal(captions->count, CAPTIONS_MAX);
    assert_int_equal(warnings, 1);
    stage_destroy(stage);
}

static bool has_warning_caption(const ThingSounds *sounds) {
    return cue_patch(sounds->entering[POSE_WINDING_UP])->caption ||
           cue_patch(sounds->entering[POSE_SWELLING])->caption ||
           cue_patch(sounds->during[POSE_SWELLING])->caption;
}

TEST(whatever_warns_before_it_strikes_has_a_caption) {
    for (ThingKind kind = THING_NONE + 1; kind < THING_KIND_COUNT; kind++) {
        const ThingSounds *sounds = thing_sounds(kind);
        bool warns = thing_is(kind, CATEGORY_GHOST) || thing_is(kind, CATEGORY_ENEMY) ||
                     sounds->entering[POSE_WINDING_UP];
        if (thing_is_threat(kind) ? sounds->use && !cue_patch(sounds->use)->caption
                                  : warns && !has_warning_caption(sounds)) {
            fail_msg("the warning of \"%s\" has no caption", thing_row(kind)->name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stratum_has_its_own_theme_which_thickens_and_quickens_with_danger),
        cmocka_unit_test(every_theme_keeps_to_seven_notes_within_two_octaves_of_its_instruments),
        cmocka_unit_test(the_music_follows_camp_hunters_the_gloam_and_death),
        cmocka_unit_test(the_music_falls_in_with_a_beat_that_players_time_themselves_by),
        cmocka_unit_test(each_volume_governs_its_own_sounds_and_a_hunter_is_heard_over_the_music),
        cmocka_unit_test(the_title_music_fades_out_when_it_is_no_longer_asked_for),
        cmocka_unit_test(a_caption_names_its_maker_and_turns_with_the_listener_even_in_silence),
        cmocka_unit_test(a_warning_finds_room_among_many_lesser_captions_and_what_is_too_far_has_none),
        cmocka_unit_test(whatever_warns_before_it_strikes_has_a_caption),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
