#include "client/sound/cues.h"

#include "common/base/util.h"

#include <math.h>

/* Each takes: level, pitch, final pitch, start, attack, decay, and then any further fields of a SynthLayer.
 */
#define LAYER(kind, loudness, from, to, delay, rise, ...)                                                    \
    {                                                                                                        \
        .wave = (kind), .level = (loudness), .hz = (from), .end_hz = (to), .start = (delay),                 \
        .attack = (rise), .decay = __VA_ARGS__                                                               \
    }
#define TONE(...) LAYER(WAVE_TONE, __VA_ARGS__)
#define BELL(...) LAYER(WAVE_BELL, __VA_ARGS__)
#define REED(...) LAYER(WAVE_REED, __VA_ARGS__)
#define NOISE(...) LAYER(WAVE_NOISE, __VA_ARGS__)

#define HELD 0

/* Warnings outrank weapons, and weapons outrank footsteps. Announcements must always get through. */
#define WARNING(cells) .range = (cells), .priority = 12, .send = .25F, .variety = .04F
#define ACTION(cells) .range = (cells), .priority = 1, .send = .3F, .variety = .07F
#define PRESENCE(cells) .range = (cells), .priority = 2.5F, .send = .35F, .variety = .12F
#define DETAIL(cells) .range = (cells), .priority = .4F, .send = .2F, .variety = .14F
#define DISTANT .priority = .1F, .send = 2, .variety = .3F
#define FIRST_PERSON .priority = 20, .send = .08F, .variety = .03F
#define ANNOUNCEMENT .priority = 50, .send = .3F
#define DRY .priority = 50

/* Ghosts are smooth and high, hunters rough and low, and good news rings in D major, so that the ear can
 * tell them apart at once. Whatever has a place has some hiss too, which carries its direction. */
/* clang-format off */
static const SynthPatch patches[CUE_COUNT] = {
    [CUE_GHOST_MOAN] = {{TONE(.05F, 233, 233, 0, .5F, HELD),
                         TONE(.03F, 236, 236, 0, .5F, HELD),
                         REED(.09F, 233, 233, 0, .5F, HELD, 6, 720),
                         NOISE(.025F, 2300, 2300, 0, .5F, HELD, 4)},
                        {.9F, .16F, .3F, .6F}, PRESENCE(8)},
    [CUE_GHOST_SWELL] = {{TONE(.2F, 277, 277, 0, .06F, HELD, .flutter_hz = 5),
                          TONE(.14F, 392, 392, 0, .06F, HELD, .flutter_hz = 5),
                          REED(.4F, 139, 139, 0, .06F, HELD, 3, 700),
                          NOISE(.14F, 1900, 1900, 0, .06F, HELD, 3, .flutter_hz = 5)},
                         {7, .015F, .08F, 0}, WARNING(14)},
    [CUE_GHOST_BURST] = {{TONE(.6F, 150, 38, 0, .004F, .9F),
                          NOISE(.9F, 3000, 180, 0, .003F, 1, .7F),
                          BELL(.25F, 900, 240, 0, .003F, .8F),
                          NOISE(.12F, 6500, 3500, .04F, .05F, 1.1F, 2, .flutter_hz = 27)}, WARNING(16)},
    [CUE_GHOST_BANISHED] = {{TONE(.2F, 820, 150, 0, .02F, 1.3F, .flutter_hz = 11),
                             TONE(.12F, 1160, 205, 0, .02F, 1.1F),
                             NOISE(.2F, 1500, 7000, 0, .12F, 1, 3)},
                            {9, .03F, 0, 0}, WARNING(14)},
    [CUE_HUNTER_MUTTER] = {{REED(.45F, 88, 88, 0, .1F, HELD, 4, 430, 31),
                            REED(.5F, 88, 88, 0, .1F, HELD, 6, 1150),
                            REED(.25F, 88, 88, 0, .1F, HELD, 7, 2500),
                            NOISE(.025F, 3600, 3600, 0, .1F, HELD, 2, .flutter_hz = 3.3F)},
                           {7.5F, .16F, .38F, 1}, PRESENCE(13)},
    [CUE_HUNTER_SNORE] = {{REED(.24F, 43, 43, 0, .3F, HELD, 3, 330, .45F),
                           REED(.2F, 43, 43, 0, .3F, HELD, 5, 950, .45F),
                           NOISE(.025F, 2200, 2200, 0, .3F, HELD, 2, .flutter_hz = .45F)},
                          {2, .12F, .25F, .5F}, PRESENCE(10)},
    [CUE_HUNTER_STEP] = {{TONE(.22F, 105, 55, 0, .004F, .2F),
                          NOISE(.25F, 420, 220, 0, .003F, .16F, 1.2F),
                          NOISE(.1F, 3400, 2400, .025F, .004F, .14F, 3, .flutter_hz = 60)}, PRESENCE(12)},
    [CUE_HUNTER_ALERT] = {{REED(.5F, 150, 260, 0, .07F, .8F, 4, 800, 38),
                           REED(.5F, 157, 275, 0, .07F, .7F, 6, 1900),
                           NOISE(.15F, 2500, 3800, 0, .1F, .6F, 2)},
                          {22, .07F, .12F, 0}, WARNING(16)},
    [CUE_HUNTER_WIND_UP] = {{REED(.55F, 80, 210, 0, .45F, .22F, 3, 650, 29),
                             REED(.5F, 84, 222, 0, .45F, .22F, 5, 1600),
                             NOISE(.2F, 900, 4200, 0, .5F, .14F, 2.5F),
                             NOISE(.3F, 2800, 2000, 0, .003F, .14F, 4)}, WARNING(12)},
    [CUE_HUNTER_STRIKE] = {{NOISE(.6F, 4200, 500, 0, .02F, .3F, 1.6F),
                            REED(.5F, 190, 90, 0, .008F, .3F, 3, 750),
                            TONE(.35F, 130, 50, .04F, .003F, .25F)}, WARNING(12)},
    [CUE_HUNTER_PAIN] = {{REED(.5F, 230, 140, .03F, .015F, .3F, 4, 700, 45),
                          REED(.4F, 230, 140, .03F, .015F, .25F, 6, 1700),
                          NOISE(.3F, 1200, 400, 0, .002F, .12F, 1)}, PRESENCE(14)},
    [CUE_HUNTER_DEATH] = {{REED(.6F, 210, 42, 0, .03F, 1.5F, 4, 560, 21),
                           REED(.5F, 218, 45, 0, .03F, 1.1F, 6, 1400),
                           TONE(.4F, 95, 42, .5F, .004F, .4F),
                           NOISE(.3F, 900, 200, .5F, .004F, .5F, .8F, .flutter_hz = 17)},
                          {14, .08F, .2F, 0}, WARNING(14)},
    [CUE_GUARD_WAKING] = {{NOISE(.55F, 140, 260, 0, .25F, 1.6F, 2, .flutter_hz = 19),
                           REED(.6F, 27, 44, 0, .3F, 1.5F, 5, 620),
                           NOISE(.16F, 2600, 1700, 0, .2F, 1.5F, 2, .flutter_hz = 33),
                           NOISE(.6F, 1900, 600, 0, .002F, .14F, 1)},
                          {26, .25F, .2F, .45F}, WARNING(14)},

    [CUE_STEP] = {{TONE(.1F, 125, 70, 0, .003F, .1F),
                   NOISE(.13F, 750, 350, 0, .002F, .1F, 1),
                   NOISE(.035F, 3800, 2600, .045F, .012F, .11F, 1.2F)}, DETAIL(9)},
    [CUE_SHOT] = {{NOISE(.75F, 4500, 1400, 0, .001F, .11F, .5F),
                   TONE(.38F, 210, 48, 0, .001F, .2F),
                   NOISE(.6F, 900, 170, 0, .002F, .48F, .8F),
                   BELL(.05F, 1750, 1600, .1F, .001F, .08F)}, ACTION(20)},
    [CUE_RICOCHET] = {{NOISE(.3F, 3400, 1800, .02F, .001F, .09F, 1.5F),
                       TONE(.04F, 3300, 1500, .03F, .004F, .3F),
                       NOISE(.06F, 4800, 3500, .08F, .02F, .3F, 2, .flutter_hz = 37)}, DETAIL(18)},
    [CUE_EMPTY] = {{BELL(.09F, 2600, 2560, .12F, .001F, .45F),
                    NOISE(.25F, 3200, 2800, .12F, .001F, .03F, 3)}, FIRST_PERSON},
    [CUE_RELOAD_OPEN] = {{NOISE(.3F, 1900, 1500, .05F, .001F, .05F, 4),
                          NOISE(.08F, 1300, 3000, .08F, .07F, .1F, 3),
                          BELL(.07F, 640, 600, .2F, .001F, .1F)}, FIRST_PERSON},
    [CUE_RELOAD_FEED] = {{NOISE(.16F, 2400, 3300, 0, .08F, .4F, 5, .flutter_hz = 22),
                          BELL(.06F, 930, 900, .26F, .001F, .09F)}, FIRST_PERSON},
    [CUE_RELOAD_SHUT] = {{NOISE(.2F, 1500, 2600, 0, .03F, .05F, 3),
                          NOISE(.45F, 2600, 1700, .08F, .001F, .07F, 2),
                          BELL(.12F, 520, 480, .08F, .001F, .14F),
                          TONE(.14F, 190, 110, .08F, .001F, .08F)}, FIRST_PERSON},
    /* Late enough to stand clear of the crack of its own shot. */
    [CUE_HIT] = {{TONE(.2F, 1480, 1400, .05F, .001F, .11F),
                  TONE(.1F, 2220, 2100, .05F, .001F, .08F)}, DRY},
    [CUE_HURT] = {{TONE(.5F, 140, 45, 0, .002F, .3F),
                   NOISE(.55F, 1500, 300, 0, .001F, .2F, .8F),
                   REED(.45F, 165, 105, .04F, .025F, .35F, 5, 640),
                   REED(.3F, 165, 105, .04F, .025F, .3F, 7, 1200)}, FIRST_PERSON},
    [CUE_CHILL] = {{BELL(.14F, 1900, 1500, 0, .004F, .5F, .flutter_hz = 31),
                    NOISE(.16F, 6000, 3000, 0, .01F, .5F, 2)}, FIRST_PERSON},
    [CUE_HEARTBEAT] = {{TONE(.34F, 78, 44, 0, .012F, .2F),
                        TONE(.25F, 92, 52, .2F, .01F, .17F),
                        NOISE(.14F, 230, 130, 0, .008F, .12F, 2),
                        NOISE(.1F, 270, 150, .2F, .008F, .1F, 2)}, DRY},

    [CUE_DOOR] = {{NOISE(.4F, 2100, 1300, 0, .001F, .07F, 3),
                   NOISE(.4F, 190, 380, 0, .15F, .45F, 2, .flutter_hz = 24),
                   REED(.4F, 48, 75, .02F, .15F, .4F, 8, 1250),
                   BELL(.3F, 98, 78, .3F, .003F, .6F)}, PRESENCE(14)},
    [CUE_WATER] = {{NOISE(.05F, 1100, 1100, 0, .3F, HELD, 14, .flutter_hz = 7.3F),
                    NOISE(.04F, 1900, 1900, 0, .3F, HELD, 14, .flutter_hz = 11.9F),
                    NOISE(.01F, 5000, 5000, 0, .3F, HELD, 1)},
                   {24, .4F, 0, .5F}, DETAIL(7)},
    [CUE_DRAUGHT] = {{NOISE(.1F, 130, 130, 0, .5F, HELD, 4),
                      NOISE(.05F, 520, 520, 0, .5F, HELD, 16),
                      NOISE(.012F, 2400, 2400, 0, .5F, HELD, 2)},
                     {.7F, .2F, 0, .4F}, DETAIL(10)},
    [CUE_DRONE] = {{TONE(.009F, 73.4F, 73.4F, 0, 2, HELD),
                    TONE(.005F, 110.3F, 110.3F, 0, 2, HELD, .flutter_hz = .07F),
                    REED(.014F, 73.1F, 73.1F, 0, 2, HELD, 3, 300, .11F)},
                   {.15F, .006F, .4F, .3F}, .priority = 50, .send = .6F},
    [CUE_WIND] = {{NOISE(.016F, 210, 210, 0, 1.5F, HELD, 1.5F),
                   NOISE(.008F, 640, 640, 0, 1.5F, HELD, 9),
                   NOISE(.0015F, 2600, 2600, 0, 1.5F, HELD, 1)},
                  {.3F, .3F, 0, .6F}, .priority = 50, .send = .4F},
    [CUE_DRIP] = {{TONE(.035F, 900, 2100, 0, .001F, .07F),
                   TONE(.012F, 1300, 2500, .19F, .001F, .05F)}, DISTANT},
    [CUE_CREAK] = {{REED(.07F, 19, 47, 0, .5F, 1.1F, 18, 760),
                    REED(.05F, 19, 47, 0, .5F, .9F, 18, 1330)},
                   {9, .25F, .04F, .5F}, DISTANT},
    [CUE_RUMBLE] = {{NOISE(.09F, 90, 50, 0, .7F, 3, 2),
                     NOISE(.012F, 1500, 900, .6F, .3F, 1.6F, 2, .flutter_hz = 13)},
                    {8, .2F, 0, .5F}, DISTANT},

    [CUE_JOINED] = {{TONE(.08F, 440, 440, 0, .01F, .4F), TONE(.08F, 587, 587, .11F, .01F, .6F)}, ANNOUNCEMENT},
    [CUE_LEFT] = {{TONE(.08F, 587, 587, 0, .01F, .4F), TONE(.08F, 440, 440, .11F, .01F, .6F)}, ANNOUNCEMENT},
    [CUE_KILL] = {{BELL(.1F, 587, 587, .06F, .002F, .35F), TONE(.1F, 880, 880, .13F, .002F, .45F)}, ANNOUNCEMENT},
    [CUE_BANISH] = {{TONE(.08F, 1175, 1175, .06F, .01F, .7F),
                     TONE(.07F, 1760, 1760, .15F, .01F, .9F, .flutter_hz = 9)}, ANNOUNCEMENT},
    [CUE_LEVEL] = {{REED(.3F, 294, 294, 0, .02F, 1.3F, 1.5F, 800),
                    REED(.3F, 370, 370, .12F, .02F, 1.3F, 1.5F, 950),
                    REED(.3F, 440, 440, .24F, .02F, 1.5F, 1.5F, 1100),
                    BELL(.16F, 1175, 1175, .38F, .003F, 1.9F)}, ANNOUNCEMENT},
    [CUE_FALL] = {{REED(.45F, 150, 62, 0, .04F, 1.1F, 4, 560),
                   TONE(.5F, 100, 36, .32F, .004F, .7F),
                   NOISE(.4F, 800, 150, .32F, .003F, .5F, .8F),
                   TONE(.02F, 3500, 3400, .3F, .3F, 2.5F)}, ANNOUNCEMENT},
    [CUE_MATE_FALL] = {{REED(.3F, 440, 440, 0, .015F, .4F, 2, 900),
                        REED(.3F, 311, 311, .18F, .015F, .4F, 2, 800),
                        REED(.3F, 440, 440, .42F, .015F, .4F, 2, 900),
                        REED(.3F, 311, 305, .6F, .015F, .9F, 2, 800)}, ANNOUNCEMENT},
    [CUE_REVIVAL] = {{NOISE(.1F, 600, 3000, 0, .3F, .3F, 2),
                      TONE(.13F, 220, 294, 0, .25F, 1.4F),
                      TONE(.11F, 440, 440, .25F, .1F, 1.4F),
                      BELL(.09F, 740, 740, .4F, .01F, 1.5F)}, ANNOUNCEMENT},
    [CUE_GAME_OVER] = {{BELL(.35F, 147, 146, 0, .004F, 4),
                        BELL(.3F, 139, 138, .9F, .004F, 4),
                        BELL(.35F, 98, 97, 1.8F, .004F, 5),
                        REED(.25F, 73.4F, 49, .2F, 1.6F, 4.5F, 2, 260)}, ANNOUNCEMENT},
    [CUE_MATE_DEATH] = {{BELL(.2F, 196, 195, 0, .004F, 2.5F)}, ANNOUNCEMENT},
    [CUE_ARRIVAL] = {{NOISE(.1F, 300, 2400, 0, .35F, .5F, 2),
                      TONE(.11F, 147, 147, .1F, .3F, 1.6F),
                      TONE(.08F, 220, 220, .2F, .3F, 1.6F),
                      BELL(.06F, 587, 587, .38F, .004F, 1.5F)}, ANNOUNCEMENT},
    [CUE_POTION] = {{NOISE(.3F, 900, 1500, 0, .001F, .05F, 8),
                     TONE(.2F, 210, 480, .1F, .012F, .14F),
                     TONE(.2F, 250, 600, .25F, .012F, .14F),
                     BELL(.08F, 880, 880, .42F, .004F, .7F)}, ANNOUNCEMENT},
    [CUE_SPRING] = {{NOISE(.12F, 2400, 1200, 0, .03F, .6F, 2, .flutter_hz = 15),
                     TONE(.1F, 520, 1100, .05F, .004F, .1F),
                     TONE(.08F, 700, 1500, .19F, .004F, .1F),
                     TONE(.07F, 740, 740, .15F, .2F, .9F)}, ANNOUNCEMENT},
    [CUE_KEY] = {{BELL(.11F, 2349, 2349, 0, .001F, .3F),
                  BELL(.1F, 2960, 2960, .06F, .001F, .3F),
                  BELL(.11F, 1760, 1760, .15F, .001F, 1.2F),
                  NOISE(.3F, 700, 400, .36F, .002F, .15F, 3)}, ANNOUNCEMENT},
    [CUE_CHEST] = {{REED(.5F, 45, 110, 0, .1F, .35F, 10, 900),
                    BELL(.12F, 3136, 3050, .25F, .01F, .9F, .flutter_hz = 19),
                    BELL(.14F, 880, 880, .3F, .002F, 1),
                    BELL(.14F, 1175, 1175, .44F, .002F, 1.5F)}, ANNOUNCEMENT},
    [CUE_TRAP_NOTICED] = {{BELL(.13F, 988, 988, 0, .002F, .2F),
                           BELL(.13F, 1047, 1047, .11F, .002F, .6F),
                           TONE(.06F, 740, 740, .11F, .01F, .6F)}, ANNOUNCEMENT},
    [CUE_TRAP_DISARMED] = {{NOISE(.25F, 3000, 2200, 0, .02F, .4F, 5, .flutter_hz = 18),
                            BELL(.12F, 420, 330, .25F, .001F, .2F),
                            TONE(.09F, 880, 880, .36F, .005F, .5F)}, ANNOUNCEMENT},
    [CUE_TRAP_SPRUNG] = {{NOISE(.4F, 2500, 2500, 0, .001F, .03F, 4),
                          NOISE(.6F, 2200, 6500, .04F, .008F, .25F, 2),
                          BELL(.3F, 690, 640, .07F, .001F, .6F),
                          REED(.3F, 105, 82, .07F, .002F, .6F, 4, 480, 23)}, ANNOUNCEMENT},
    [CUE_DESCENT] = {{NOISE(.35F, 2600, 220, 0, .3F, .9F, 1.5F),
                      TONE(.14F, 330, 70, 0, .15F, .9F),
                      TONE(.5F, 95, 36, .55F, .004F, .9F),
                      BELL(.2F, 110, 109, .57F, .004F, 3)}, ANNOUNCEMENT},
    [CUE_MARK] = {{TONE(.11F, 1319, 1319, 0, .003F, .35F), TONE(.05F, 1319, 1319, .16F, .003F, .5F)}, ANNOUNCEMENT},

    [CUE_MENU_MOVE] = {{TONE(.07F, 740, 700, 0, .002F, .06F), NOISE(.05F, 2600, 2600, 0, .001F, .02F, 3)}, DRY},
    [CUE_MENU_ACCEPT] = {{TONE(.1F, 587, 587, 0, .002F, .14F), BELL(.08F, 880, 880, .06F, .002F, .3F)}, DRY},
    [CUE_MENU_BACK] = {{TONE(.09F, 587, 587, 0, .002F, .1F), TONE(.09F, 440, 440, .06F, .002F, .2F)}, DRY},
    [CUE_MENU_REFUSE] = {{REED(.25F, 139, 139, 0, .004F, .16F, 2, 500),
                          REED(.25F, 131, 131, .12F, .004F, .28F, 2, 500)}, DRY},
    [CUE_CHAT] = {{TONE(.07F, 988, 988, 0, .003F, .12F), TONE(.07F, 1319, 1319, .07F, .003F, .25F)}, DRY},
};
/* clang-format on */

const SynthPatch *cue_patch(Cue cue) {
    return &patches[cue];
}

float cue_seconds(Cue cue) {
    float seconds = 0;
    for (const SynthLayer *layer = patches[cue].layers; layer < patches[cue].layers + CUE_LAYERS; layer++) {
        if (layer->level > 0 && layer->decay == HELD) {
            return INFINITY;
        }
        seconds = MAX(seconds, layer->start + layer->attack + layer->decay);
    }
    return seconds;
}
