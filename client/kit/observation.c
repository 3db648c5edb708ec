#include "client/kit/observation.h"

#include "common/world/ray.h"

#include <math.h>
#include <png.h>

static int64_t cell_thousandths(int64_t length) {
    return length * 1000 / FIXED_ONE;
}

static int64_t degree_thousandths(int32_t angle) {
    return (int64_t)angle * 90000 / ANGLE_QUARTER;
}

static void write_position(JsonWriter *writer, Position position) {
    Cell cell = position_cell(position);
    Offset within = position_in_cell(position);
    json_write_open(writer, "position", '[');
    json_write_thousandths(writer, NULL, (int64_t)(int32_t)cell.x * 1000 + cell_thousandths(within.x));
    json_write_thousandths(writer, NULL, (int64_t)(int32_t)cell.y * 1000 + cell_thousandths(within.y));
    json_write_close(writer, ']');
}

static void write_fields(JsonWriter *writer, const ClientState *state, const View *view) {
    for (const Field *field = fields; field < fields + field_count; field++) {
        FieldValue value;
        if (!field_read(field, state, view, &value)) {
            json_write_word(writer, field->name, NULL);
        } else if (value.text) {
            (field->choice ? json_write_word : json_write_text)(writer, field->name, value.text);
        } else {
            json_write_integer(writer, field->name, value.number);
        }
    }
}

static void write_direction(JsonWriter *writer, const View *view, Position position) {
    Position here = view->body.position;
    Offset way = position_offset(here, position);
    write_position(writer, position);
    json_write_thousandths(writer, "distance", llround(hypot(way.x, way.y) * 1000 / FIXED_ONE));
    json_write_thousandths(writer, "bearing",
                           degree_thousandths(angle_turn(view->body.heading, offset_angle(way))));
}

static void write_look_field(JsonWriter *writer, const char *key, LookForm form, uint8_t value) {
    static const char *const poses[POSE_COUNT] = {
#define AS_NAME(pose, name) [pose] = (name),
        POSES(AS_NAME)
#undef AS_NAME
    };
    if (form == LOOK_POSE) {
        json_write_word(writer, key, poses[value]);
    } else if (value != 0 && form == LOOK_THING) {
        json_write_word(writer, key, thing_row(value)->name);
    } else if (value != 0) {
        json_write_integer(writer, key, value);
    }
}

static void write_journey(JsonWriter *writer, const View *view) {
    if (view->status.journey.phase == JOURNEY_NONE) {
        json_write_word(writer, "journey", NULL);
        return;
    }
    json_write_open(writer, "journey", '{');
#define JOURNEY(type, field, highest) json_write_integer(writer, #field, view->status.journey.field);
#include "common/protocol/journey.def"
    json_write_close(writer, '}');
}

static void write_build(JsonWriter *writer, const Build *build) {
    json_write_open(writer, "build", '[');
    for (size_t i = 0; i < build_count(build); i++) {
        json_write_word(writer, NULL, thing_row(build->kinds[i])->name);
    }
    json_write_close(writer, ']');
}

static void write_offer(JsonWriter *writer, const Offer *offer) {
    json_write_open(writer, "offer", '[');
    for (size_t i = 0; i < offer_count(offer); i++) {
        json_write_open(writer, NULL, '{');
        json_write_word(writer, "card", thing_row(offer->cards[i].thing)->name);
        json_write_integer(writer, "price", offer->cards[i].price);
        json_write_close(writer, '}');
    }
    json_write_close(writer, ']');
}

static void write_sighting(JsonWriter *writer, Client *client, const View *view, const Sighting *sighting) {
    json_write_open(writer, NULL, '{');
    json_write_integer(writer, "id", sighting->id);
#define LOOK(field, form, highest) write_look_field(writer, #field, form, sighting->look.field);
#include "common/content/look.def"
    if (thing_is(sighting->look.kind, CATEGORY_PLAYER)) {
        json_write_text(writer, "name", client_player_name(client, sighting->id));
    }
    write_direction(writer, view, sighting->position);
    json_write_flag(writer, "in_sight", sighting_is_in_sight(view, sighting));
    json_write_close(writer, '}');
}

static void write_walls(JsonWriter *writer, const View *view) {
    static const char *const names[] = {"east", "south", "west", "north"};
    Position centre = cell_centre(position_cell(view->body.position));
    json_write_open(writer, "walls", '[');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!ray_is_clear(&view->terrain, centre,
                          position_add(centre, offset_toward((Angle)(i * ANGLE_QUARTER))))) {
            json_write_word(writer, NULL, names[i]);
        }
    }
    json_write_close(writer, ']');
}

static void write_news(JsonWriter *writer, const ScriptRunner *runner, const News *news,
                       const char *own_name) {
    json_write_open(writer, NULL, '{');
    json_write_word(writer, "event", news->is_chat ? "chat" : event_name(news->event.kind));
    json_write_thousandths(writer, "seconds", (news->at - runner->began_at) / MILLISECOND);
    if (news->is_chat) {
        json_write_text(writer, "player", news->chat.name);
        json_write_text(writer, "text", news->chat.text);
    } else {
        json_write_text(writer, "player", news->event.name[0] ? news->event.name : own_name);
        json_write_integer(writer, "amount", news->event.amount);
        json_write_word(writer, "thing", news->event.thing ? thing_row(news->event.thing)->name : NULL);
    }
    json_write_close(writer, '}');
}

static uint8_t *rgb_of(Frame frame) {
    uint8_t *rgb = allocate((size_t)frame.width * (size_t)frame.height, 3);
    uint8_t *next = rgb;
    for (int y = 0; y < frame.height; y++) {
        const uint32_t *row = frame.pixels + (ptrdiff_t)y * frame.stride;
        for (int x = 0; x < frame.width; x++) {
            *next++ = (uint8_t)(row[x] >> 16);
            *next++ = (uint8_t)(row[x] >> 8);
            *next++ = (uint8_t)row[x];
        }
    }
    return rgb;
}

static void write_picture(JsonWriter *writer, Frame frame, bool is_raw) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame.width,
                       .height = (png_uint_32)frame.height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    uint8_t *rgb = rgb_of(frame);
    png_alloc_size_t size = is_raw ? PNG_IMAGE_SIZE(image) : PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *png = is_raw ? NULL : allocate(size, 1);
    /* Only a lack of memory can prevent it. */
    if (png && !png_image_write_to_memory(&image, png, &size, 0, rgb, 0, NULL)) {
        abort();
    }
    json_write_open(writer, "picture", '{');
    json_write_integer(writer, "width", frame.width);
    json_write_integer(writer, "height", frame.height);
    json_write_word(writer, "format", is_raw ? "rgb" : "png");
    json_write_base64(writer, "base64", png ? png : rgb, size);
    json_write_close(writer, '}');
    free(png);
    free(rgb);
}

static void write_roster(JsonWriter *writer, const Roster *roster) {
    json_write_open(writer, "roster", '[');
    for (const RosterRow *row = roster->rows; row < roster->rows + roster->count; row++) {
        json_write_open(writer, NULL, '{');
        json_write_text(writer, "name", row->name);
        json_write_word(writer, "state", member_state_name(row->state));
        json_write_integer(writer, "depth", row->depth);
        json_write_close(writer, '}');
    }
    json_write_close(writer, ']');
}

void observation_write(JsonWriter *writer, const char *key, ScriptRunner *runner, int player,
                       size_t *news_told, PictureWish wish) {
    const ScriptPlayer *observer = runner->players[player];
    const ClientState *state = sim_state(observer->client);
    const View *view = sim_cached_view(observer->client);
    json_write_open(writer, key, '{');
    json_write_integer(writer, "tick", view->terrain.tick);
    write_fields(writer, state, view);
    write_position(writer, view->body.position);
    write_walls(writer, view);
    write_journey(writer, view);
    write_offer(writer, &view->status.offer);
    write_build(writer, &view->status.build);
    write_roster(writer, &state->roster);
    if (view->status.goal.kind == GOAL_NONE) {
        json_write_word(writer, "compass", NULL);
    } else {
        json_write_open(writer, "compass", '{');
        write_direction(writer, view, cell_centre(view->status.goal.cell));
        json_write_close(writer, '}');
    }
    json_write_open(writer, "things", '[');
    for (size_t i = 0; i < sighting_count(view); i++) {
        Sighting sighting = sighting_at(view, i);
        write_sighting(writer, observer->client->client, view, &sighting);
    }
    json_write_close(writer, ']');
    json_write_open(writer, "events", '[');
    for (*news_told = script_player_kept_from(observer, *news_told); *news_told < observer->news_count;
         ++*news_told) {
        write_news(writer, runner, script_player_news(observer, *news_told), state->welcome.name);
    }
    json_write_close(writer, ']');
    if (wish.width > 0) {
        write_picture(writer,
                      picture_draw(&runner->picture, view, &observer->effects, wish.width, wish.height),
                      wish.is_raw);
    }
    json_write_close(writer, '}');
}
