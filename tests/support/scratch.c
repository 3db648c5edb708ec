#include "tests/support/scratch.h"

#include "common/os/file.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/gloam tést-XXXXXX";
static char *last_read;

int scratch_enter(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    free(last_read);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void scratch_write(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

const char *scratch_read(const char *path) {
    Problem problem;
    free(last_read);
    last_read = file_read(path, 1 << 24, NULL, &problem);
    assert_non_null(last_read);
    return last_read;
}

void scratch_copy_sample(const char *sample, const char *to) {
    Path from = path_join(GLOAM_SOURCE_DIR "/tests/samples", sample);
    assert_exits(process_run(WORDS("/bin/cp", "-RT", "--no-preserve=mode", from.text, to)), 0);
}
