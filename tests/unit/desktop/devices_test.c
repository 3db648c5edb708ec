/* Screens and sound devices that are not what they were. */
#include "client/desktop/platform/graphics_card.h"
#include "tests/unit/desktop/driver.h"

#include <stdatomic.h>

static bool has_card;
static int density = 1;
static atomic_int openings_to_refuse;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
bool __wrap_graphics_card_is_present(void);
int __real_SDL_GetRendererOutputSize(SDL_Renderer *renderer, int *width, int *height);
int __wrap_SDL_GetRendererOutputSize(SDL_Renderer *renderer, int *width, int *height);
SDL_AudioDeviceID __real_SDL_OpenAudioDevice(const char *name, int records, const SDL_AudioSpec *wanted,
                                             SDL_AudioSpec *got, int changes);
SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char *name, int records, const SDL_AudioSpec *wanted,
                                             SDL_AudioSpec *got, int changes);

bool __wrap_graphics_card_is_present(void) {
    return has_card;
}

int __wrap_SDL_GetRendererOutputSize(SDL_Renderer *renderer, int *width, int *height) {
    int result = __real_SDL_GetRendererOutputSize(renderer, width, height);
    *width *= density;
    *height *= density;
    return result;
}

SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char *name, int records, const SDL_AudioSpec *wanted,
                                             SDL_AudioSpec *got, int changes) {
    return atomic_fetch_sub(&openings_to_refuse, 1) > 0
               ? 0
               : __real_SDL_OpenAudioDevice(name, records, wanted, got, changes);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static bool is_sounding(void) {
    return ui->speaker.device && SDL_GetAudioDeviceStatus(ui->speaker.device) == SDL_AUDIO_PLAYING;
}

TEST(sound_comes_when_a_device_does_and_returns_after_it_is_lost) {
    openings_to_refuse = 2;
    launch(WORDS("--no-hints"));
    assert_contains(ui->toast.text, "silence");
    run_until(is_sounding());

    openings_to_refuse = 1;
    SDL_CloseAudioDevice(ui->speaker.device);
    assert_false(is_sounding());
    run_until(is_sounding());
}

TEST(a_window_from_a_larger_screen_fits_this_one_and_stays_remembered) {
    scratch_write("data/settings.ini", "window = 3840x2160\n");
    Settings settings;
    Problem problem;
    char folder[] = "--data-dir=data";
    assert_true(options_load(&(Invocation){&play_options, 1, (char *[]){folder}}, &settings, &problem));
    app = app_create(&settings, &problem);
    assert_non_null(app);
    run_frames(1);
    SDL_Rect screen;
    SDL_GetDisplayBounds(0, &screen);
    assert_int_equal(app->display.frame.width, screen.w);
    assert_int_equal(app->display.frame.height, screen.w * 9 / 16);
    quit();
    assert_contains(scratch_read("data/settings.ini"), "3840x2160");
}

TEST(frames_keep_in_step_by_default_but_only_with_a_graphics_card) {
    has_card = false;
    launch(WORDS("--vsync"));
    assert_null(app->display.presenter);
    has_card = true;
    launch(WORDS("--no-vsync"));
    assert_null(app->display.presenter);
    launch(WORDS("--no-hints"));
    SDL_RendererInfo info;
    assert_int_equal(SDL_GetRendererInfo(app->display.presenter, &info), 0);
    assert_true(info.flags & SDL_RENDERER_PRESENTVSYNC);
}

TEST(a_dense_screen_gets_every_pixel) {
    has_card = true;
    density = 2;
    launch(WORDS("--no-hints"));
    int width = 0;
    SDL_QueryTexture(app->display.texture, NULL, NULL, &width, NULL);
    assert_int_equal(width, 860);
    assert_float_equal(display_density(&app->display), 2, 0);
    density = 1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(sound_comes_when_a_device_does_and_returns_after_it_is_lost),
        DRIVEN(a_window_from_a_larger_screen_fits_this_one_and_stays_remembered),
        DRIVEN(frames_keep_in_step_by_default_but_only_with_a_graphics_card),
        DRIVEN(a_dense_screen_gets_every_pixel),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
