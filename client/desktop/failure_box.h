/* Tells of a fatal error somebody who clicked an icon, and so has no terminal. */
#pragma once

/* Waits until the box is closed. Does nothing with no display, or if an invisible one was asked for. */
void failure_box_show(const char *message);
