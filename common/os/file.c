#include "common/os/file.h"

#include "common/base/util.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_PAUSE (10 * MILLISECOND)
#define OPEN_FOLDERS_LIMIT 8
#define BYTES_PER_COPY ((size_t)1 << 20)

Path path_join(const char *folder, const char *name) {
    Path path;
    size_t length = strlen(folder);
    const char *slash = length == 0 || folder[length - 1] == '/' ? "" : "/";
    if (snprintf(path.text, sizeof path.text, "%s%s%s", folder, slash, name) >= (int)sizeof path.text) {
        /* A cut path could name some other file. This one is refused as too long wherever it is used. */
        memset(path.text, '.', sizeof path.text - 1);
    }
    return path;
}

Path path_of(const char *text) {
    return path_join("", text);
}

Path path_with_suffix(const char *path, const char *suffix) {
    char longer[sizeof(Path) + 1];
    snprintf(longer, sizeof longer, "%s%s", path, suffix);
    return path_of(longer);
}

Path path_in_home(const char *name) {
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return path_join(home, name);
}

Path path_data_folder(const char *name) {
    const char *base = getenv("XDG_DATA_HOME");
    /* The XDG specification says to ignore a relative path. */
    return path_join(base && base[0] == '/' ? base : path_in_home(".local/share").text, name);
}

Path path_resolve(const char *path) {
    Path resolved;
    return realpath(path, resolved.text) ? resolved : (Path){""};
}

Path path_folder_of(const char *path) {
    Path copy = path_of(path);
    const char *folder = dirname(copy.text);
    Path absolute = path_resolve(folder);
    return absolute.text[0] ? absolute : path_of(folder);
}

bool file_exists(const char *path) {
    /* When in doubt it does, so that a caller never replaces what it merely could not see. */
    return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

Path path_unused(const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(name, '.');
    const char *extension = dot && dot != name ? dot : name + strlen(name);
    Path unused = path_of(path);
    struct stat status;
    for (unsigned number = 2; lstat(unused.text, &status) == 0; number++) {
        char numbered[sizeof(Path) + 16];
        snprintf(numbered, sizeof numbered, "%.*s-%u%s", (int)(extension - path), path, number, extension);
        unused = path_of(numbered);
    }
    return unused;
}

bool file_copy(const char *from, const char *to, Problem *problem) {
    int in = open(from, O_RDONLY | O_CLOEXEC);
    int out = in < 0 ? -1 : file_create(to);
    ssize_t sent = out < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(out, in, NULL, BYTES_PER_COPY);
    }
    bool copied =
        (sent == 0 && fsync(out) == 0) || problem_set(problem, "cannot copy %s: %s", from, strerror(errno));
    descriptor_close(in);
    descriptor_close(out);
    return copied;
}

FileInfo file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){.kind = FILE_ABSENT};
    }
    FileKind kind = S_ISREG(status.st_mode)    ? FILE_REGULAR
                    : S_ISDIR(status.st_mode)  ? FILE_FOLDER
                    : S_ISFIFO(status.st_mode) ? FILE_PIPE
                                               : FILE_OTHER;
    return (FileInfo){kind,          status.st_size, status.st_mtime,
                      status.st_dev, status.st_ino,  status.st_uid == geteuid()};
}

bool file_is_regular(const char *path) {
    return file_info(path).kind == FILE_REGULAR;
}

static bool allows(const char *path, int use) {
    return access(path, file_info(path).kind == FILE_FOLDER ? use | X_OK : use) == 0;
}

bool file_is_readable(const char *path) {
    return allows(path, R_OK);
}

bool file_is_writable(const char *path) {
    return allows(path, W_OK);
}

Descriptor file_create(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

bool file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_make_private(const char *path) {
    return chmod(path, 0600) == 0;
}

bool link_create(const char *path, const char *target) {
    return symlink(target, path) == 0;
}

Path link_read(const char *path) {
    Path target = {""};
    return readlink(path, target.text, sizeof target.text - 1) > 0 ? target : (Path){""};
}

FILE *file_open_memory(char **text, size_t *size) {
    FILE *stream = open_memstream(text, size);
    if (!stream) {
        abort();
    }
    return stream;
}

char *file_read(const char *path, size_t limit, size_t *size, Problem *problem) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    /* Pipes have no size to ask for. */
    char *bytes = NULL;
    size_t length = 0;
    size_t capacity = 0;
    do {
        capacity = MAX(capacity * 2, 4096);
        bytes = reallocate(bytes, capacity + 1, 1);
        length += fread(bytes + length, 1, capacity - length, file);
    } while (length == capacity && length <= limit);
    int error = ferror(file) ? errno : 0;
    fclose(file);

    if (error != 0) {
        problem_set(problem, "cannot read %s: %s", path,
                    error == EISDIR ? "it is a folder, not a file" : strerror(error));
    } else if (length > limit) {
        problem_set(problem, "cannot read %s: it is larger than the limit of %zu bytes", path, limit);
    } else {
        bytes[length] = '\0';
        if (size) {
            *size = length;
        }
        return bytes;
    }
    free(bytes);
    return NULL;
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return true;
}

bool file_replace(const char *path, const void *bytes, size_t size, Problem *problem) {
    /* A symbolic link stays, and what it points to is replaced. */
    Path resolved = path_resolve(path);
    const char *target = resolved.text[0] ? resolved.text : path;
    if (file_info(target).kind > FILE_REGULAR) {
        return problem_set(problem, "cannot write %s: it is not an ordinary file", path);
    }
    Path folder = path_folder_of(target);
    Path draft = path_join(folder.text, ".gloam-XXXXXX");
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0) {
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    }
    bool replaced =
        write_all(descriptor, bytes, size) && fsync(descriptor) == 0 && rename(draft.text, target) == 0;
    if (replaced) {
        folder_sync(folder.text);
    } else {
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
        unlink(draft.text);
    }
    close(descriptor);
    return replaced;
}

bool folder_sync(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder >= 0 && (fsync(folder), close(folder) == 0);
}

bool folder_create(const char *path, Problem *problem) {
    Path part = path_of(path);
    for (char *slash = part.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(part.text, 0700) != 0 && errno != EEXIST) {
            return problem_set(problem, "cannot create the folder %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    if (mkdir(path, 0700) != 0 && errno != EEXIST) {
        return problem_set(problem, "cannot create the folder %s: %s", path, strerror(errno));
    }
    return file_info(path).kind == FILE_FOLDER ||
           problem_set(problem, "cannot create the folder %s: a file has that name", path);
}

bool folder_create_unique(Path *path) {
    return mkdtemp(path->text) != NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool folder_remove(const char *path) {
    return nftw(path, remove_entry, OPEN_FOLDERS_LIMIT, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0;
}

bool folder_each(const char *path, bool (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            !visit(context, entry->d_name)) {
            break;
        }
    }
    closedir(folder);
    return true;
}

LockResult file_lock(const char *path, Descriptor *lock, Problem *problem) {
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) == 0) {
        return LOCK_TAKEN;
    }
    bool busy = errno == EWOULDBLOCK;
    problem_set(problem, "cannot lock %s: %s", path, busy ? "another program is using it" : strerror(errno));
    file_unlock(*lock);
    *lock = -1;
    return busy ? LOCK_BUSY : LOCK_FAILED;
}

LockResult file_await_lock(const char *path, Micros timeout, Descriptor *lock, Problem *problem) {
    LockResult result = file_lock(path, lock, problem);
    for (Micros waited = 0; result == LOCK_BUSY && waited < timeout; waited += LOCK_PAUSE) {
        clock_sleep(LOCK_PAUSE);
        result = file_lock(path, lock, problem);
    }
    return result;
}

void file_unlock(Descriptor lock) {
    descriptor_close(lock);
}

bool file_is_locked(const char *path) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    bool is_locked = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    file_unlock(lock);
    return is_locked;
}
