#include "tests/integration/reach/reach.h"

Homes homes_create(void) {
    Homes homes = {netns_machine(), netns_machine(), netns_machine(), netns_machine()};
    netns_link("lan", homes.host, HOST_V4 "/24 " HOST_V6 "/64", homes.host_router,
               "192.168.1.1/24 2001:db8:a::1/64");
    netns_link("lan", homes.friend, "192.168.1.30/24 " FRIEND_V6 "/64", homes.friend_router,
               "192.168.1.1/24 2001:db8:b::1/64");
    netns_link("wan", homes.host_router, HOST_PUBLIC "/24 2001:db8::1/64", homes.friend_router,
               FRIEND_PUBLIC "/24 2001:db8::2/64");
    netns_gateway(homes.host, "192.168.1.1");
    netns_gateway(homes.host, "2001:db8:a::1");
    netns_gateway(homes.friend, "192.168.1.1");
    netns_gateway(homes.friend, "2001:db8:b::1");
    netns_gateway(homes.host_router, "2001:db8::2");
    netns_gateway(homes.friend_router, "2001:db8::1");
    return homes;
}

Served served_await(Machine machine, const char *folder, Process *process) {
    process_await(process, "invitation: ", PROCESS_TIMEOUT);
    return (Served){process, machine, folder};
}

const char *served_command(const Served *server, const char *command) {
    static char answer[1 << 14];
    Process *admin =
        netns_start(server->machine, WORDS("gloam-admin", "--data-dir", server->folder, command));
    assert_exits(admin, 0);
    text_copy(answer, sizeof answer, process_output(admin));
    return text_trim(answer);
}

DestinationText served_invitation(const Served *server) {
    DestinationText invitation;
    text_copy(invitation.text, sizeof invitation.text, served_command(server, "invite"));
    return invitation;
}

Process *visit(Machine from, const char *destination) {
    scratch_write("visit.script", "ada join\nada leave\n");
    return netns_run(from, WORDS("gloam-bots", destination, "--script", "visit.script"));
}

bool status_from(Machine from, const char *destination, StatusReply *reply) {
    netns_use(from);
    Destination parsed;
    AddressList found;
    Problem problem;
    assert_true(destination_parse(destination, &parsed, &problem));
    assert_true(destination_resolve(&parsed, &found, &problem));
    StatusQuery *query = status_query_create(&problem);
    bool has_come = false;
    for (int tries = 0; tries < 8 && !has_come; tries++) {
        status_query_ask(query, found.addresses[0], 0);
        clock_sleep(MILLISECOND << tries);
        has_come = status_query_next(query, 0, reply);
    }
    status_query_destroy(query);
    return has_come;
}
