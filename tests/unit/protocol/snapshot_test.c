#include "common/protocol/snapshot.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"

#include <string.h>

#define ROOM 4000
#define CAST 60

/* A cast of entities that come, go and change, and a status that drifts. */
typedef struct Play {
    Random random;
    SnapshotHead head;
    Entity cast[CAST];
    bool on_stage[CAST];
} Play;

static void start_play(Play *play, Tick tick) {
    memset(play, 0, sizeof *play);
    play->head.tick = tick;
    play->head.status.body = body_at(cell_centre((Cell){UINT32_MAX, 2000000000, 3}), 0);
    for (uint32_t i = 0; i < CAST; i++) {
        Ghost ghost = {.anchor.depth = 3, .tag = (uint16_t)(i * 7)};
        play->cast[i] = i < 50
                            ? entity_of_thing(1 + i * i * 40000, (Look){.kind = (uint8_t)(i % THING_DRIFTER)},
                                              play->head.status.body.position, 0)
                            : entity_of_ghost(&ghost, CALM_GHOST, (GhostShove){0});
    }
}

static void change_entity(Random *random, Entity *entity) {
    if (entity_is_ghost(entity)) {
        entity->since += random_below(random, 2) * 50;
        entity->x = random_percent(random, 10) ? (uint32_t)random_next(random) : entity->x;
        entity->y += random_percent(random, 10);
        entity->look.pose = (uint8_t)random_below(random, POSE_COUNT);
        return;
    }
    entity->x += (uint32_t)random_between(random, -20, 20);
    entity->y += random_percent(random, 2) ? (uint32_t)random_next(random) : 3;
    entity->heading = (uint8_t)random_next(random);
    entity->shots = (uint8_t)random_below(random, 4);
    if (random_percent(random, 20)) {
        entity->look.health = (uint8_t)random_below(random, LOOK_FULL_HEALTH + 1);
        entity->look.pose = (uint8_t)random_below(random, POSE_COUNT);
        entity->look.colour = (uint8_t)random_below(random, PLAYER_COLOUR_COUNT);
        entity->look.is_mate ^= true;
    }
}

static void next_snapshot(Play *play, Snapshot *snapshot) {
    Random *random = &play->random;
    Status *status = &play->head.status;
    play->head.tick += TICKS_PER_PACKET;
    play->head.input_tick = play->head.tick + 4;
    play->head.input_slack = (int16_t)random_between(random, -INPUT_SLACK_LIMIT, INPUT_SLACK_LIMIT);
    status->body.position =
        position_add(status->body.position, (Offset){5000, random_between(random, -9000, 9000)});
    status->body.velocity.x = random_between(random, -CLASSIC->walking_speed, CLASSIC->walking_speed);
    status->body.heading = (Angle)random_next(random);
    if (random_percent(random, 10)) {
        status->maze.seed = random_next(random);
        status->vitals.hurt.tick = status->vitals.shot_tick = play->head.tick;
        status->vitals.health = (int16_t)random_below(random, HEALTH_MAX);
        status->sheet.score += 12345;
        status->goal.cell.x++;
        status->stats.reload_ticks = random_below(random, 1000);
        play->head.doors[random_below(random, SNAPSHOT_VAULTS)].open = random_next(random);
    }
    memcpy(&snapshot->head, &play->head, sizeof play->head);
    for (size_t i = 0; i < CAST; i++) {
        play->on_stage[i] ^= random_percent(random, 8);
        if (random_percent(random, 50)) {
            change_entity(random, &play->cast[i]);
        }
        play->cast[i].held = !entity_is_ghost(&play->cast[i]) && random_percent(random, 20);
        if (play->on_stage[i]) {
            snapshot->entities[snapshot->head.entity_count++] = play->cast[i];
        }
    }
}

static void assert_same(const Snapshot *got, const Snapshot *truth) {
    const Status *a = &got->head.status;
    const Status *b = &truth->head.status;
    assert_int_equal(got->head.tick, truth->head.tick);
    assert_int_equal(got->head.input_tick, truth->head.input_tick);
    assert_int_equal(got->head.input_slack, truth->head.input_slack);
    assert_true(body_equal(&a->body, &b->body) && a->maze.seed == b->maze.seed &&
                cell_equal(a->goal.cell, b->goal.cell));
    assert_memory_equal(&a->vitals, &b->vitals, sizeof a->vitals);
    assert_memory_equal(&a->sheet, &b->sheet, sizeof a->sheet);
    for (size_t i = 0; i < SNAPSHOT_VAULTS; i++) {
        assert_int_equal(got->head.doors[i].open, truth->head.doors[i].open);
    }
    assert_int_equal(got->head.entity_count, truth->head.entity_count);
    for (size_t i = 0; i < got->head.entity_count; i++) {
        assert_int_equal(got->entities[i].id, truth->entities[i].id);
        assert_true(!got->entities[i].held || truth->entities[i].held);
        assert_true(got->entities[i].held || !entity_differs(&got->entities[i], &truth->entities[i]));
    }
}

static void play_through(Tick first_tick, uint32_t loss_percent) {
    Play play;
    start_play(&play, first_tick);
    SnapshotHistory server = {0};
    SnapshotHistory client = {0};
    Tick newest = first_tick;
    Tick acknowledged = 0;
    for (int i = 0; i < 600; i++) {
        Snapshot truth;
        next_snapshot(&play, &truth);
        Snapshot sent = truth;
        uint8_t bytes[ROOM];
        size_t size = snapshot_write(&server, &sent, acknowledged, bytes, sizeof bytes);
        /* One long outage, after which no base is left. */
        if (random_percent(&play.random, loss_percent) || (i > 300 && i < 400)) {
            continue;
        }
        Snapshot got;
        assert_int_equal(snapshot_read(&client, &got, newest, bytes, size - 1 - (size_t)i % size),
                         SNAPSHOT_INVALID);
        assert_int_equal(snapshot_read(&client, &got, newest, bytes, size), SNAPSHOT_READ);
        assert_same(&got, &truth);
        newest = got.head.tick;
        assert_int_equal(snapshot_read(&client, &got, newest, bytes, size), SNAPSHOT_OVERTAKEN);
        acknowledged = random_percent(&play.random, loss_percent) ? acknowledged : newest;
    }
    snapshot_history_clear(&server);
    snapshot_history_clear(&client);
}

TEST(changes_rebuild_the_truth_through_any_loss) {
    play_through(1, 0);
    play_through(((Tick)1 << 16) - 100, 30);
    play_through(((Tick)1 << 31) - 100, 60);
    play_through(((Tick)1 << 32) - 100, 90);
}

TEST(what_has_not_changed_costs_two_bits) {
    Play play;
    start_play(&play, 1);
    memset(play.on_stage, true, sizeof play.on_stage);
    Snapshot snapshot;
    next_snapshot(&play, &snapshot);
    SnapshotHistory history = {0};
    uint8_t bytes[ROOM];
    assert_true(snapshot_write(&history, &snapshot, 0, bytes, sizeof bytes) > 400);
    snapshot.head.tick += 2;
    assert_between((int64_t)snapshot_write(&history, &snapshot, snapshot.head.tick - 2, bytes, sizeof bytes),
                   1, 20 + CAST / 4);
    snapshot_history_clear(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_rebuild_the_truth_through_any_loss),
        cmocka_unit_test(what_has_not_changed_costs_two_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
