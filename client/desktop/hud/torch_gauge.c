#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#define GAUGE_WIDTH 150.0F

typedef struct TorchSign {
    const char *word;
    Icon icon;
    Colour colour;
} TorchSign;

static TorchSign sign_of(const HudContext *context) {
    const Journey *journey = hud_journey(context);
    if (journey->is_carrying) {
        return (TorchSign){"EMBER IN HAND", ICON_FLAME, INK_EMBER};
    }
    if (journey->torch == TORCH_PLANTED) {
        return (TorchSign){"PLANTED", ICON_FLAME, INK_DIM};
    }
    if (context->view->body.is_shuttered) {
        return (TorchSign){"SHUTTERED", ICON_SHUTTER, INK_SPRING};
    }
    if (journey->fuel_ticks == 0 || journey->torch == TORCH_SNUFFED) {
        return (TorchSign){journey->fuel_ticks ? "SNUFFED" : "NO OIL", ICON_COLD_FIRE, INK_BLOOD};
    }
    if ((int)journey->fuel_ticks <= hud_rules(context)->torch_sputter_ticks) {
        return (TorchSign){"LOW ON OIL", ICON_FLAME, colour_faded(INK_BLOOD, hud_pulse(context))};
    }
    return (TorchSign){"TORCH OIL", ICON_FLAME, INK_FLAME};
}

void hud_draw_torch(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Rules *rules = hud_rules(context);
    if (!rules_are_dark(rules) || context->view->status.life == LIFE_WISP) {
        return;
    }
    uint32_t fuel = hud_journey(context)->fuel_ticks;
    float share = (float)fuel / (float)rules->torch_fuel_ticks;
    float left = HUD_MARGIN + HEALTH_BAR_WIDTH + 22;
    float foot = canvas->height - HUD_MARGIN;
    TorchSign sign = sign_of(context);
    canvas_fill(canvas, (Box){left - 8, foot - 60, GAUGE_WIDTH + 16, 70}, INK_SHADE);
    icon_draw(canvas, (Point){left + 10, foot - 43}, sign.icon, 3, sign.colour);
    int seconds = whole_seconds(fuel);
    pixel_text(canvas, (Point){left + 30, foot - 42}, LEFT(4, INK_PARCHMENT), "%d:%02d", seconds / 60,
               seconds % 60);
    canvas_bar(canvas, (Box){left, foot - 24, GAUGE_WIDTH, 9}, share, sign.colour);
    /* Bought oil lies over the full bar, and the notch is where the light starts to shrink. */
    canvas_fill(canvas, (Box){left, foot - 22, GAUGE_WIDTH * CLAMP(share - 1, 0, 1), 5}, 0xffffffffU);
    float notch = (float)rules->torch_fading_ticks / (float)rules->torch_fuel_ticks;
    canvas_fill(canvas, (Box){left + GAUGE_WIDTH * notch, foot - 24, 2, 9}, INK_SOOT);
    pixel_text(canvas, (Point){left, foot - 3}, LEFT(1.8F, sign.colour), "%s", sign.word);
    KeyLabel key = inputs_label(context->inputs, ACTION_SHUTTER);
    if (hud_takes_keys(context) && hud_is_armed(context) && font_width(canvas, key.text, 13) < 20) {
        key_hints_draw(canvas, (Point){left + GAUGE_WIDTH + 7, foot - 42}, ALIGN_RIGHT, 0.8F,
                       &(KeyHint){key.text, ""}, 1);
    }
}
