#include "common/protocol/event.h"

static const struct {
    const char *name;
    Audience audience;
} kinds[] = {
#define AS_ROW(kind, name, audience) {name, audience},
    EVENT_KINDS(AS_ROW)
#undef AS_ROW
};

const char *event_name(EventKind kind) {
    return kinds[kind].name;
}

Audience event_audience(EventKind kind) {
    return kinds[kind].audience;
}
