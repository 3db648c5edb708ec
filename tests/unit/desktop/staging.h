/* Lets a test set scenes in the client's own server. Link it with --wrap=server_create. */
#pragma once

#include "tests/unit/desktop/driver.h"

/* The linker gives these their names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
__typeof__(server_create) __real_server_create, __wrap_server_create;
Server *__wrap_server_create(const ServerDesc *desc, Problem *problem) {
    ServerOptions options = *desc->options;
    options.staging = true;
    ServerDesc staged = *desc;
    staged.options = &options;
    return __real_server_create(&staged, problem);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static inline void stage(const char *order) {
    Request request = {.kind = REQUEST_STAGE};
    text_copy(request.order, sizeof request.order, order);
    game_session_request(ui->session, request);
}
