#include "common/base/util.h"
#include "common/net/destination.h"
#include "tests/support/test.h"

#define KEY "0123456789abcdefghjkmnpqrs"

TEST(addresses_are_read_as_people_type_and_paste_them) {
    static const char *const cases[][2] = {
        {"example.org", "gloam://example.org:24660/"},
        {" \tExample.ORG.\r\n", "gloam://example.org:24660/"},
        {"\xc2\xa0"
         "10.0.0.7:9000\xe2\x80\x8b",
         "gloam://10.0.0.7:9000/"},
        {"gloam://example.org:9000/" KEY, "gloam://example.org:9000/" KEY},
        {"<GLOAM://example.org/oI23456789ABCDEFGHJKMNPQRS/>.", "gloam://example.org:24660/" KEY},
        {"\"example.org:1/" KEY "\"", "gloam://example.org:1/" KEY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Destination destination;
        assert_true(destination_parse(cases[i][0], &destination, &(Problem){0}));
        assert_string_equal(destination_invitation(&destination).text, cases[i][1]);
    }
}

TEST(a_bad_address_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"  ", "no host"},
        {":9000", "no host"},
        {"::1", "ENet has no IPv6"},
        {"[2001:db8::1]:9000", "ENet has no IPv6"},
        {"host:0", "not a port"},
        {"host:70000", "not a port"},
        {"host:", "not a port"},
        {"host:99999999999999999999999", "not a port"},
        {"two words", "not a host name"},
        {"10.1", "not an IP address"},
        {"010.0.0.1", "not an IP address"},
        {"http://example.org", "not a Gloam address"},
        {"gloam://example.org:246", "cut short"},
        {"gloam://example.org/0123456789", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Problem problem;
        assert_false(destination_parse(cases[i][0], &(Destination){0}, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

TEST(an_invitation_leads_back_to_its_address) {
    Destination made = destination_of((Address){IP_LOOPBACK, 9000}, (Fingerprint){KEY});
    Destination read;
    Address address;
    assert_true(destination_parse(destination_invitation(&made).text, &read, &(Problem){0}));
    assert_true(destination_resolve(&read, &address, &(Problem){0}));
    assert_string_equal(address_text(address).text, "127.0.0.1:9000");
    assert_string_equal(read.server.text, KEY);
}

TEST(local_ranges_end_where_they_should) {
    static const char *const local[] = {"127.9.9.9",   "10.255.0.1",  "172.31.255.255",
                                        "192.168.0.1", "169.254.1.1", "172.16.0.0"};
    static const char *const routed[] = {"11.0.0.0",    "172.15.255.255", "172.32.0.0",
                                         "192.169.0.1", "100.64.0.1",     "0.0.0.0"};
    for (size_t i = 0; i < COUNT_OF(local); i++) {
        Ip ip;
        assert_true(ip_parse(local[i], &ip) && ip_is_local(ip));
        assert_true(ip_parse(routed[i], &ip) && !ip_is_local(ip));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_read_as_people_type_and_paste_them),
        cmocka_unit_test(a_bad_address_is_refused_with_its_cause),
        cmocka_unit_test(an_invitation_leads_back_to_its_address),
        cmocka_unit_test(local_ranges_end_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
