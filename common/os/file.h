/* Files and folders. Each failure names the path and the cause. */
#pragma once

#include "common/base/problem.h"
#include "common/os/clock.h"

#include <stddef.h>

typedef struct Path {
    char text[4096];
} Path;

/* A path that is too long becomes one that every call refuses, never a shorter one. */
Path path_of(const char *text);
Path path_join(const char *folder, const char *name);
Path path_with_suffix(const char *path, const char *suffix);

Path path_in_home(const char *name);

/* The folder that holds a file; absolute, if that folder exists. */
Path path_folder_of(const char *path);

/* $XDG_DATA_HOME/`name`, or its default under the home folder. */
Path path_data_folder(const char *name);

/* False only when it is certainly absent. */
bool file_exists(const char *path);

/* `path` if nothing has that name, or else the first free one of NAME-2.EXT, NAME-3.EXT and so on. */
Path path_unused(const char *path);

/* Makes a private copy under a new name, and waits until it is on the disk. */
bool file_copy(const char *from, const char *to, Problem *problem);

/* Whether it is an ordinary file, or a link to one. */
bool file_is_regular(const char *path);

/* The whole file with a zero after it, for the caller to free, or NULL. One over `limit` bytes is refused. */
char *file_read(const char *path, size_t limit, size_t *size, Problem *problem);

/* Leaves the old contents or the new, whatever happens. Only the owner can read the result. */
bool file_replace(const char *path, const void *bytes, size_t size, Problem *problem);

/* Makes a private folder and those above it. One that exists is left alone. */
bool folder_create(const char *path, Problem *problem);

/* Makes a rename in it survive a power cut, on the file systems that can. Fails only if it cannot be opened.
 */
bool folder_sync(const char *path);

typedef enum LockResult { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

/* Claims a lock file until file_unlock, or until the process ends in any way. */
LockResult file_lock(const char *path, int *lock, Problem *problem);
/* The same, but waits while another holds it. */
LockResult file_await_lock(const char *path, Micros patience, int *lock, Problem *problem);
void file_unlock(int lock);

/* Creates nothing. Asking holds the lock for a moment, so whoever wants it should use file_await_lock. */
bool file_is_locked(const char *path);

/* Lets the process open as many files and sockets as the system allows, and returns that number. */
size_t file_raise_open_limit(void);
