#include "common/render/test_card.h"

#include "common/render/grade.h"
#include "common/render/runes.h"

void test_card_draw(Frame frame, float brightness) {
    static const float levels[] = {7.0F / 255, 20.0F / 255, 56.0F / 255};
    for (ptrdiff_t y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            frame.pixels[y * frame.stride + x] = 0xff000000U;
        }
    }
    int width = frame.width / (int)COUNT_OF(levels);
    int margin = frame.height / 8;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        float level = levels[i] * (1 + grade_curve(brightness) * (1 - levels[i]) * (1 - levels[i]));
        Frame panel = {frame.pixels + (ptrdiff_t)margin * frame.stride + (ptrdiff_t)i * width, width,
                       frame.height - 2 * margin, frame.stride};
        rune_draw(panel, RUNE_DEATH, (uint32_t)(level * 255 + 0.5F) * 0x010101U);
    }
}
