#include "common/os/descriptor.h"

#include "common/base/util.h"

#include <assert.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

unsigned descriptor_wait(const Descriptor *descriptors, size_t count, Micros deadline) {
    struct pollfd watched[8];
    assert(count <= COUNT_OF(watched));
    for (size_t i = 0; i < count; i++) {
        watched[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    }
    Micros now = clock_now();
    Micros left = MAX(deadline, now) - now;
    ppoll(watched, count, deadline == NEVER ? NULL : &(struct timespec){left / SECOND, left % SECOND * 1000},
          NULL);
    unsigned ready = 0;
    for (size_t i = 0; i < count; i++) {
        ready |= watched[i].revents ? 1U << i : 0;
    }
    return ready;
}

ptrdiff_t descriptor_read(Descriptor descriptor, void *bytes, size_t size) {
    return read(descriptor, bytes, size);
}

void descriptor_close(Descriptor descriptor) {
    if (descriptor != NO_DESCRIPTOR) {
        close(descriptor);
    }
}

size_t descriptor_raise_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

Terminal descriptor_terminal(Descriptor descriptor) {
    struct winsize size;
    bool is_known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    return (Terminal){isatty(descriptor), is_known ? size.ws_col : 80, is_known ? size.ws_row : 24};
}
