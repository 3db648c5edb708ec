/* The commands that stop the world and start it again. */
#include "server/admin/call.h"
#include "server/clients/pause.h"

json_t *call_pause(Call *call) {
    pause_begin(call->server, call->caller.name, call->caller.ticket);
    return CALL_DONE("The game is paused for everybody, until `resume`.");
}

json_t *call_resume(Call *call) {
    if (!call->server->pause.is_on) {
        return CALL_FAILED("The game is not paused.");
    }
    pause_end(call->server);
    return CALL_DONE("The game goes on after a countdown.");
}
