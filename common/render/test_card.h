/* The picture by which a player sets the brightness. */
#pragma once

#include "common/render/renderer.h"

#define TEST_CARD_ADVICE "Set it so that the left skull can only just be seen."

/* Fills the frame with three skulls on black, as a Scene with that brightness would show them. They are as
 * bright as a wall at the end of a torch's reach, a wall to eyes that have adjusted, and a wall in poor
 * light. */
void test_card_draw(Frame frame, float brightness);
