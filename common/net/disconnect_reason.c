#include "common/net/disconnect_reason.h"

#include <assert.h>

static const struct {
    const char *name, *explanation;
} disconnects[DISCONNECT_COUNT] = {
#define REASON(constant, name, explanation) {name, explanation},
#include "common/net/disconnect_reasons.def"
};

const char *disconnect_reason_name(DisconnectReason reason) {
    assert(reason < DISCONNECT_COUNT);
    return disconnects[reason].name;
}

const char *disconnect_reason_explanation(DisconnectReason reason) {
    assert(reason < DISCONNECT_COUNT);
    return disconnects[reason].explanation;
}
