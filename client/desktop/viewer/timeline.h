/* The bar at the foot of the viewer: the recording's length with its marked events, and buttons. */
#pragma once

#include "client/desktop/device/inputs.h"
#include "client/desktop/viewer/viewer.h"

/* In units of a canvas at its normal size. */
#define TIMELINE_HEIGHT 104.0F

typedef enum TimelinePart {
    TIMELINE_PREVIOUS_MARK,
    TIMELINE_PAUSE,
    TIMELINE_NEXT_MARK,
    TIMELINE_SLOWER,
    TIMELINE_FASTER,
    TIMELINE_PREVIOUS_PLAYER,
    TIMELINE_NEXT_PLAYER,
    TIMELINE_TRACK,
    TIMELINE_BACKGROUND,
    TIMELINE_OUTSIDE,
} TimelinePart;

typedef struct ClockText {
    char text[32];
} ClockText;

/* As 3:07 or 1:03:07. */
ClockText clock_text(Tick ticks);

Box timeline_box(const Canvas *canvas, TimelinePart part);
TimelinePart timeline_part_at(const Canvas *canvas, Point point);

/* What a place on the track stands for. The mark is NULL unless one is under the pointer. */
FractionalTick timeline_moment_at(const Viewer *viewer, const Canvas *canvas, float x);
const RecordedEvent *timeline_mark_at(const Viewer *viewer, const Canvas *canvas, Point point);

/* How much of its height shows. While the recording plays untouched, it sinks to a thin line. */
float timeline_raised(const Viewer *viewer, const Canvas *canvas, Micros now);

void timeline_draw(const Viewer *viewer, const Canvas *canvas, const Inputs *inputs, Micros now);
