/* Who the player is: asked the first time that the title menu opens, and changed later in the settings. */
#include "client/desktop/screens/screens.h"
#include "common/content/player_colours.h"

void add_colour(UiState *ui) {
    MenuItem *item = add_slider(ui, "Colour", &ui->settings.colour, 1, "");
    item->lowest = 0;
    item->highest = PLAYER_COLOUR_COUNT - 1;
    item->is_palette = true;
    item->help =
        ui->session ? "A new colour counts from your next game" : "Yours, unless a mate has it already";
    menu_describe(item, "%s", player_colour_name((unsigned)ui->settings.colour));
    item->detail[0] = (char)SDL_toupper(item->detail[0]);
}

void screen_welcome(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "WELCOME");
    menu_add(menu, ITEM_NOTE, "Who carries the torch? Your mates will know you by this name and colour.")
        ->colour = INK_PARCHMENT;
    menu_describe(add_name_field(ui), "%s", settings_spec(&ui->settings, ui->settings.name)->initial_text);
    add_colour(ui);
    menu_button(menu, "Carry on", ui_back)->help = "You can change both in the settings";
    menu_choice(menu, "How to play", ui_open, SCREEN_HOW_TO_PLAY);
}
