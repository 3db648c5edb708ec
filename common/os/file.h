/* Files and folders. A Problem names the path and the cause; a call that takes none sets errno. */
#pragma once

#include "common/base/problem.h"
#include "common/os/descriptor.h"

#include <stdio.h>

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

/* The absolute path with every link followed, or an empty one if there is no such file. */
Path path_resolve(const char *path);

typedef enum FileKind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_PIPE, FILE_OTHER } FileKind;

typedef struct FileInfo {
    FileKind kind; /* FILE_ABSENT also if it cannot be reached. */
    int64_t size;
    int64_t modified_at;     /* In seconds since 1970. */
    uint64_t device, number; /* Together they identify a file, whatever its name. */
    bool is_own;             /* It belongs to the user that the process runs as. */
} FileInfo;

/* Follows links. */
FileInfo file_info(const char *path);

/* For a folder, these also ask whether it may be entered. */
bool file_is_readable(const char *path);
bool file_is_writable(const char *path);

/* Opens a new private file for writing. Returns NO_DESCRIPTOR on failure, as when the name is taken. */
Descriptor file_create(const char *path);

/* Replaces whatever file has the new name, which ISO C's `rename` does not promise. */
bool file_rename(const char *from, const char *to);

/* Lets only the owner read and write it. */
bool file_make_private(const char *path);

/* Makes a symbolic link. Reading one gives its target as written, or an empty path if it is no link. */
bool link_create(const char *path, const char *target);
Path link_read(const char *path);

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

/* Makes a private folder, and changes the XXXXXX at the end of `path` to its new name. */
bool folder_create_unique(Path *path);

/* Removes it with all that it holds. Follows no link, and stays on one file system. */
bool folder_remove(const char *path);

/* Calls `visit` with each name but . and .., in no order, until that returns false. Fails only if the folder
 * cannot be opened. */
bool folder_each(const char *path, bool (*visit)(void *context, const char *name), void *context);

/* Makes a rename in it survive a power cut, on the file systems that can. Fails if it cannot be opened. */
bool folder_sync(const char *path);

typedef enum LockResult { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

/* Claims a lock file until file_unlock, or until the process ends in any way. */
LockResult file_lock(const char *path, Descriptor *lock, Problem *problem);
/* The same, but waits while another holds it. */
LockResult file_await_lock(const char *path, Micros timeout, Descriptor *lock, Problem *problem);
void file_unlock(Descriptor lock);

/* Creates nothing. Asking holds the lock for a moment, so whoever wants it should use file_await_lock. */
bool file_is_locked(const char *path);

/* A stream that collects what is written. After fclose, `*text` holds it, for the caller to free. */
FILE *file_open_memory(char **text, size_t *size);
