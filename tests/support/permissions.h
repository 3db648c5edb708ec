/* Root may read and write anything. These let a test meet file permissions whoever runs it. */
#pragma once

/* From now on permissions bind this thread, and the threads and programs that it starts. The user stays the
 * same, so the build and scratch folders stay within reach. Skips the test if that cannot be done. */
void permissions_enforce(void);

/* Undoes that. Has the shape of a cmocka teardown. */
int permissions_relax(void **state);
