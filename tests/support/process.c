#include "tests/support/process.h"

#include "common/base/util.h"
#include "common/os/file.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_PERIOD (5 * MILLISECOND)
#define WORDS_MAX 64
#define RUNNING (-1)

/* A file rather than a pipe, so that the program never waits for the test to read. */
typedef struct Stream {
    int descriptor;
    char *text;
    size_t size, searched;
} Stream;

struct Process {
    Process *earlier;
    Path program;
    pid_t id;
    int status;
    Stream output, errors;
    char *found;
};

/* A failed test leaves by longjmp, so only a list outside it can still find what it started. */
static Process *newest;

static Stream stream_open(void) {
    Stream stream = {.descriptor = memfd_create("output", MFD_CLOEXEC)};
    assert_true(stream.descriptor >= 0);
    assert_int_equal(fcntl(stream.descriptor, F_SETFL, O_APPEND), 0);
    return stream;
}

static const char *stream_read(Stream *stream) {
    struct stat status;
    assert_int_equal(fstat(stream->descriptor, &status), 0);
    size_t fresh = (size_t)status.st_size - stream->size;
    if (fresh > 0 || !stream->text) {
        stream->text = reallocate(stream->text, stream->size + fresh + 1, 1);
        assert_int_equal(pread(stream->descriptor, stream->text + stream->size, fresh, (off_t)stream->size),
                         fresh);
        stream->size += fresh;
        stream->text[stream->size] = '\0';
    }
    return stream->text;
}

static char *stream_find(Stream *stream, const char *part) {
    const char *text = stream_read(stream);
    const char *start = strstr(text + stream->searched, part);
    const char *rest = start ? start + strlen(part) : NULL;
    const char *end = rest ? strchr(rest, '\n') : NULL;
    if (!end) {
        return NULL;
    }
    stream->searched = (size_t)(end + 1 - text);
    return strndup(rest, (size_t)(end - rest));
}

static _Noreturn void become(const Process *process, const char *const *words, size_t count, pid_t parent) {
    char *arguments[WORDS_MAX + 1] = {0};
    memcpy(arguments, words, count * sizeof *words);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(process->output.descriptor, STDOUT_FILENO);
        dup2(process->errors.descriptor, STDERR_FILENO);
        execv(process->program.text, arguments);
        perror(process->program.text);
    }
    _exit(127);
}

Process *process_start(const char *const *words) {
    size_t count = 1;
    while (words[count]) {
        count++;
    }
    assert_true(count <= WORDS_MAX);
    Process *process = allocate(1, sizeof *process);
    *process = (Process){.earlier = newest, .output = stream_open(), .errors = stream_open()};
    newest = process;
    process->program = path_join(GLOAM_BIN_DIR, words[0]);
    if (strchr(words[0], '/')) {
        snprintf(process->program.text, sizeof process->program.text, "%s", words[0]);
    }
    pid_t parent = getpid();
    process->id = fork();
    if (process->id == 0) {
        become(process, words, count, parent);
    }
    assert_true(process->id > 0);
    process->status = RUNNING;
    return process;
}

Process *process_run(const char *const *words) {
    Process *process = process_start(words);
    process_wait(process, PROCESS_TIMEOUT);
    return process;
}

static void show(Process *process) {
    fprintf(stderr, "--- stdout of %s\n%s--- stderr\n%s---\n", process->program.text, process_output(process),
            process_errors(process));
}

const char *process_await(Process *process, const char *part, Micros timeout) {
    Micros deadline = clock_now() + timeout;
    free(process->found);
    for (;; clock_sleep(POLL_PERIOD)) {
        bool is_last_look = !process_is_running(process) || clock_now() >= deadline;
        process->found = stream_find(&process->output, part);
        if (!process->found) {
            process->found = stream_find(&process->errors, part);
        }
        if (process->found) {
            return process->found;
        }
        if (is_last_look) {
            show(process);
            fail_msg("no line holds \"%s\"", part);
        }
    }
}

void process_signal(Process *process, int signal_number) {
    if (process_is_running(process)) {
        kill(process->id, signal_number);
    }
}

bool process_is_running(Process *process) {
    int status;
    if (process->status == RUNNING && waitpid(process->id, &status, WNOHANG) == process->id) {
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->status == RUNNING;
}

int process_id(const Process *process) {
    return process->id;
}

int process_wait(Process *process, Micros timeout) {
    for (Micros deadline = clock_now() + timeout; process_is_running(process); clock_sleep(POLL_PERIOD)) {
        if (clock_now() >= deadline) {
            show(process);
            fail_msg("the program did not end");
        }
    }
    return process->status;
}

int process_stop(Process *process) {
    process_signal(process, SIGTERM);
    return process_wait(process, PROCESS_TIMEOUT);
}

const char *process_output(Process *process) {
    return stream_read(&process->output);
}

const char *process_errors(Process *process) {
    return stream_read(&process->errors);
}

void check_exits(Process *process, int status, const char *file, int line) {
    if (process_wait(process, PROCESS_TIMEOUT) != status) {
        show(process);
        print_error("the exit status is %d, not %d\n", process->status, status);
        _fail(file, line);
    }
}

int process_teardown(void **state) {
    (void)state;
    while (newest) {
        Process *process = newest;
        newest = process->earlier;
        if (process_is_running(process)) {
            /* The group holds whatever a script started. It may not exist yet, just after the fork. */
            kill(-process->id, SIGKILL);
            kill(process->id, SIGKILL);
            waitpid(process->id, NULL, 0);
        }
        close(process->output.descriptor);
        close(process->errors.descriptor);
        free(process->output.text);
        free(process->errors.text);
        free(process->found);
        free(process);
    }
    return 0;
}
