/* Threads for work that must stay off a main loop. */
#pragma once

#include <pthread.h>

/* The thread takes no signals, as those are for the main loop. Failing to start it ends the program. */
pthread_t thread_start(void *(*work)(void *argument), void *argument);
