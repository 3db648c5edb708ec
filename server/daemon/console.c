#include "server/daemon/console.h"

#include "server/admin/admin.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define BYTES_PER_READ 256
#define BACKGROUND_REST (2 * SECOND)

void console_prepare(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
    /* A background job that used its terminal would be stopped. Now its reads fail instead. */
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
}

static void end_line(Console *console, Server *server) {
    if (console->length >= sizeof console->line) {
        log_event(server->log, LEVEL_WARNING, "reply", NULL, "A command may have at most %d bytes.",
                  COMMAND_SIZE - 1);
    } else {
        console->line[console->length] = '\0';
        const char *line = text_trim(console->line);
        if (line[0]) {
            admin_run_locally(server, "the console", line);
        }
    }
    console->length = 0;
}

void console_read(Console *console, Server *server, Micros now) {
    char bytes[BYTES_PER_READ];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size < 0 && (errno == EIO || errno == EAGAIN || errno == EINTR)) {
        console->rests_until = errno == EIO ? now + BACKGROUND_REST : now;
        return;
    }
    /* Nobody types a zero byte, and a device may give them without end. */
    if (size <= 0 || memchr(bytes, '\0', (size_t)size)) {
        console->has_ended = true;
        end_line(console, server);
        return;
    }
    for (ssize_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            end_line(console, server);
        } else if (console->length++ < sizeof console->line) {
            console->line[console->length - 1] = bytes[i];
        }
    }
}
