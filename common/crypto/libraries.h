/* Starts libsodium and ENet. */
#pragma once

/* Whatever first needs either calls this. Safe on any thread, any number of times. */
void libraries_start(void);
