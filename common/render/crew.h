/* Threads that sleep until there is a job, and then all run it. */
#pragma once

/* `member` counts from 0, which is the calling thread. */
typedef void CrewJob(void *context, int member);

typedef struct Crew Crew;

/* Starts size - 1 threads. */
Crew *crew_create(int size);
void crew_destroy(Crew *crew);

/* Runs the job on the calling thread and on each member that wakes before that ends, and waits for those. So
 * members must take their work from a common pile. */
void crew_run(Crew *crew, CrewJob *job, void *context);
