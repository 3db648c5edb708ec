/* Settings. Changes show at once, and are saved on leaving the screen. */
#include "client/desktop/hud/known_hints.h"
#include "client/desktop/screens/screens.h"
#include "common/render/test_card.h"

/* Higher caps can be set in the file. */
#define SLIDER_FRAME_CAP 360

static MenuItem *add_switch(UiState *ui, const char *label, bool *setting) {
    MenuItem *item = menu_add(&ui->menu, ITEM_SWITCH, "%s", label);
    item->flag = setting;
    item->help = settings_spec(&ui->settings, setting)->help;
    return item;
}

static void forget_hints(UiState *ui) {
    ui->hud.hints = (Hints){0};
    Problem problem;
    if (known_hints_save(&ui->profile, &ui->hud.hints.known, &problem)) {
        ui_toast(ui, "Each hint will be given once more");
    } else {
        ui_warn(ui, &problem);
    }
}

void screen_settings(UiState *ui) {
    Menu *menu = &ui->menu;
    Settings *settings = &ui->settings;
    menu_begin(menu, "SETTINGS");
    add_name_field(ui)->help = ui->session ? "A new name counts from your next game" : NULL;
    add_colour(ui);

    menu_add(menu, ITEM_HEADING, "SOUND");
    add_slider(ui, "Volume", &settings->volume, 5, "%");
    add_slider(ui, "Effects", &settings->effects_volume, 5, "%");
    add_slider(ui, "Ambience", &settings->ambience_volume, 5, "%");
    add_slider(ui, "Music", &settings->music_volume, 5, "%");
    add_switch(ui, "Captions", &settings->captions);

    menu_add(menu, ITEM_HEADING, "CONTROLS");
    menu_choice(menu, "Keys...", ui_open, SCREEN_KEYS);
    menu_choice(menu, "Gamepad buttons...", ui_open, SCREEN_BUTTONS);
    add_slider(ui, "Mouse sensitivity", &settings->sensitivity, 5, "%");
    add_slider(ui, "Stick and key turning", &settings->stick_sensitivity, 10, "%");
    add_switch(ui, "Inverted look", &settings->invert_look);
    add_switch(ui, "Remote desktop mouse", &settings->warp_mouse);

    menu_add(menu, ITEM_HEADING, "PICTURE");
    menu_describe(menu_choice(menu, "Brightness...", ui_open, SCREEN_BRIGHTNESS), "%d", settings->brightness);
    add_switch(ui, "Full screen", &settings->full_screen);
    add_slider(ui, "Field of view", &settings->field_of_view, 5, "\u00b0");
    add_slider(ui, "Render scale", &settings->render_scale, 5, "%");
    MenuItem *cap = add_slider(ui, "Frame cap", &settings->frame_cap, 15, "");
    cap->highest = SLIDER_FRAME_CAP;
    if (settings->frame_cap == 0) {
        menu_describe(cap, "Display");
    }
    add_switch(ui, "Vertical sync", &settings->vsync)->help = "Stops tearing. Counts from the next start";
    add_switch(ui, "ASCII look", &settings->ascii);

    menu_add(menu, ITEM_HEADING, "COMFORT");
    add_slider(ui, "HUD size", &settings->hud_size, 10, "%");
    add_switch(ui, "Bob", &settings->bob);
    add_switch(ui, "Flashes", &settings->flashes);
    add_switch(ui, "Small map", &settings->minimap);
    add_switch(ui, "Hints", &settings->hints);
    menu_button(menu, "Give the hints again", forget_hints);
    add_back(ui);
}

void screen_brightness(UiState *ui) {
    menu_begin(&ui->menu, "BRIGHTNESS");
    add_slider(ui, "Brightness", &ui->settings.brightness, 1, "");
    add_back(ui);
    menu_add(&ui->menu, ITEM_NOTE, TEST_CARD_ADVICE)->colour = INK_PARCHMENT;
}

void screen_draw_test_card(const UiState *ui, const Canvas *canvas) {
    Box window = menu_window(&ui->menu);
    Box box = {window.x + MENU_INDENT, window.y + 120, window.width - MENU_INDENT, 190};
    canvas_panel(canvas, (Box){box.x - 3, box.y - 3, box.width + 6, box.height + 6});
    PixelBox area = canvas_clipped(canvas, box).clip;
    Frame card = canvas->frame;
    card.pixels += (ptrdiff_t)area.top * card.stride + area.left;
    card.width = area.right - area.left;
    card.height = area.bottom - area.top;
    if (card.width > 0 && card.height > 0) {
        test_card_draw(card, (float)ui->settings.brightness / 10);
    }
}

static void carry_on(UiState *ui) {
    ui_back(ui);
    ui_start_asked(ui);
}

void screen_skipped(UiState *ui) {
    Menu *menu = &ui->menu;
    const Settings *settings = &ui->settings;
    menu_begin(menu, "SETTINGS SKIPPED");
    menu_add(menu, ITEM_NOTE,
             "Some of your settings could not be used, so the defaults apply. The file keeps what you wrote:")
        ->colour = INK_PARCHMENT;
    MenuItem *file = menu_add(menu, ITEM_NOTE, "%s", "");
    text_clean(file->label, sizeof file->label, settings->config);
    file->colour = INK_SPRING;
    menu_button(menu, "Carry on", carry_on);
    for (size_t i = 0; i < MIN(settings->skipped_count, SKIPPED_KEPT); i++) {
        Problem fault = settings->skipped[i];
        size_t named = strlen(settings->config);
        if (strncmp(fault.text, settings->config, named) == 0) {
            const char *rest = fault.text + named;
            problem_set(&fault, "%s%s", *rest == ',' ? "" : "it", rest + (*rest == ',' ? 2 : 0));
        }
        add_problem(ui, &fault);
    }
    if (settings->skipped_count > SKIPPED_KEPT) {
        menu_add(menu, ITEM_NOTE, "And %zu more.", settings->skipped_count - SKIPPED_KEPT);
    }
}
