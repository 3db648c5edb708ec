#include "common/render/faces.h"

#include "common/world/ray.h"

#define HALF_THICKNESS fixed_cells(WALL_HALF_THICKNESS)

/* The columns that a post may cover. */
typedef struct PostSpan {
    float left, right;
} PostSpan;

typedef struct Posts {
    bool listed;
    int count;
    PostSpan spans[GRID_SIZE * GRID_SIZE];
} Posts;

typedef struct RayCaster {
    const Scene *scene;
    const Viewport *view;
    const CellGrid *grid;
    Posts *posts;
    Face *faces;
    int count;
} RayCaster;

/* What one column's ray met. */
typedef struct ColumnHit {
    int column;
    bool met;
    RayHit hit;
    int x, y;    /* The hit's cell, in the grid. */
    float slide; /* How far the leaf of a door has moved along its axis. */
} ColumnHit;

static bool crosses_x(Side heading) {
    return heading == SIDE_EAST || heading == SIDE_WEST;
}

static Side owned_side(Side heading) {
    return crosses_x(heading) ? SIDE_WEST : SIDE_NORTH;
}

/* A door parts in the middle. Returns whether a ray that meets it at `along`, 0 to 1, meets a leaf. */
static bool meets_leaf(const Scene *scene, ColumnHit *found, float along) {
    DoorState door = terrain_door(&scene->terrain, found->hit.cell, owned_side(found->hit.heading));
    float opened = door.opened ? fixed_cells(door.opened) +
                                     scene->tick_fraction * fixed_cells(FIXED_RATIO(1, TELEGRAPH_TICKS))
                               : 0;
    float gap = opened * (0.5F - HALF_THICKNESS);
    found->slide = along < 0.5F ? -gap : gap;
    return fabsf(along - 0.5F) >= gap;
}

static ColumnHit cast(const RayCaster *caster, int column) {
    const Viewport *view = caster->view;
    const CellGrid *grid = caster->grid;
    float slope = ((float)column + 0.5F - view->lens.centre_x) / view->lens.focal;
    float east = view->ahead_x - slope * view->ahead_y;
    float south = view->ahead_y + slope * view->ahead_x;
    Ray ray = ray_start(&caster->scene->terrain, view->position,
                        (Offset){(Fixed)(east * FIXED_ONE), (Fixed)(south * FIXED_ONE)},
                        (Fixed)(VIEW_DISTANCE / sqrtf(1 + slope * slope)));
    ColumnHit found = {.column = column};
    while (!found.met && ray_next(&ray, &found.hit)) {
        found.x = (int32_t)(found.hit.cell.x - grid->corner.x);
        found.y = (int32_t)(found.hit.cell.y - grid->corner.y);
        found.slide = 0;
        float depth = fixed_cells(found.hit.distance);
        float along = crosses_x(found.hit.heading) ? grid->camera_y + south * depth - (float)found.y
                                                   : grid->camera_x + east * depth - (float)found.x;
        found.met = found.hit.surface != SURFACE_DOOR || meets_leaf(caster->scene, &found, along);
    }
    return found;
}

static bool same_face(const ColumnHit *a, const ColumnHit *b) {
    if (!a->met || !b->met) {
        return a->met == b->met;
    }
    return a->x == b->x && a->y == b->y && a->hit.surface == b->hit.surface &&
           a->hit.heading == b->hit.heading && a->slide == b->slide;
}

/* That of the cell that a wall is seen from, except that a vault's walls are its own on both sides. */
static const Theme *theme_of_wall(const CellGrid *grid, const ColumnHit *found) {
    bool post = found->hit.surface == SURFACE_POST;
    bool across_x = crosses_x(found->hit.heading);
    for (int y = found->y - (post || !across_x); y <= found->y; y++) {
        for (int x = found->x - (post || across_x); x <= found->x; x++) {
            if (grid->cells[y][x] & CELL_IN_VAULT) {
                return &grid->themes[y][x];
            }
        }
    }
    Side heading = post ? SIDE_WEST : found->hit.heading;
    return &grid->themes[found->y - (heading == SIDE_SOUTH)][found->x - (heading == SIDE_EAST)];
}

static void choose_material(Face *face, const RayCaster *caster, const ColumnHit *found) {
    const Terrain *terrain = &caster->scene->terrain;
    RayHit hit = found->hit;
    if (hit.surface == SURFACE_DOOR) {
        Side side = owned_side(hit.heading);
        bool is_gate = door_is_gate(terrain->maze, hit.cell, side);
        DoorState door = terrain_door(terrain, hit.cell, side);
        Material plain = is_gate ? MATERIAL_GATE : MATERIAL_DOOR;
        Material barred = is_gate ? MATERIAL_BARRED_GATE : MATERIAL_BARRED_DOOR;
        /* No door of a camp ever opens. */
        face->material = door.barred || caster->grid->is_camp ? barred
                         : door.locked                        ? MATERIAL_LOCKED_DOOR
                                                              : plain;
        face->tint = VEC(1, 1, 1);
        return;
    }
    const Theme *theme = theme_of_wall(caster->grid, found);
    face->material = theme->wall;
    face->tint = theme->tint;
    if (hit.surface == SURFACE_WALL) {
        uint64_t key = place_hash(caster->grid->maze.seed, PURPOSE_REGION, hit.cell);
        face->material += chance(key, hit.heading) < (theme->wall == MATERIAL_VAULT_WALL ? 0.35F : 0.14F);
        face->tint = vec_scale(face->tint, 0.9F + 0.1F * chance(key, SIDE_COUNT + hit.heading));
    }
}

static void add_face(RayCaster *caster, const ColumnHit *found) {
    Face *face = &caster->faces[caster->count++];
    *face = (Face){.first_column = found->column, .empty = !found->met};
    if (!found->met) {
        return;
    }
    Side heading = found->hit.heading;
    face->across_x = crosses_x(heading);
    float line =
        face->across_x ? (float)found->x - caster->grid->camera_x : (float)found->y - caster->grid->camera_y;
    face->plane = line + (heading == SIDE_EAST || heading == SIDE_SOUTH ? -HALF_THICKNESS : HALF_THICKNESS);
    face->u_start = (float)(face->across_x ? found->y : found->x) - HALF_THICKNESS + found->slide;
    bool post = found->hit.surface == SURFACE_POST;
    face->u_lowest = post ? 0 : 2 * HALF_THICKNESS;
    face->u_highest = (post ? 2 * HALF_THICKNESS : 1) - 1e-4F;
    choose_material(face, caster, found);
}

/* How many columns a post covers, at the least, if it stands in front of what the ray met. */
static int post_columns(const RayCaster *caster, const ColumnHit *found) {
    float depth = found->met ? most(fixed_cells(found->hit.distance), 1) : VIEW_CELLS;
    return (int)(caster->view->lens.focal * 2 * HALF_THICKNESS / depth);
}

static void list_posts(Posts *posts, const Viewport *view, const CellGrid *grid) {
    float radius = 1.5F * HALF_THICKNESS;
    posts->listed = true;
    posts->count = 0;
    for (int y = 0; y < GRID_SIZE; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            if (!(grid->cells[y][x] & CELL_POST_NW)) {
                continue;
            }
            float east = (float)x - grid->camera_x;
            float south = (float)y - grid->camera_y;
            float depth = east * view->ahead_x + south * view->ahead_y;
            float right = south * view->ahead_x - east * view->ahead_y;
            if (depth < -radius || depth * depth + right * right > (VIEW_CELLS + 1) * (VIEW_CELLS + 1)) {
                continue;
            }
            float largest = view->lens.focal / most(depth - radius, 1e-3F);
            float smallest = view->lens.focal / (depth + radius + 1e-3F);
            posts->spans[posts->count++] = (PostSpan){
                view->lens.centre_x - 2 + least((right - radius) * largest, (right - radius) * smallest),
                view->lens.centre_x + 2 + most((right + radius) * largest, (right + radius) * smallest)};
        }
    }
}

/* Every wall ends in posts, so where no post stands between two rays that met nothing, no wall does. */
static bool nothing_between(const RayCaster *caster, const ColumnHit *left, const ColumnHit *right) {
    if (left->met || right->met) {
        return false;
    }
    Posts *posts = caster->posts;
    if (!posts->listed) {
        list_posts(posts, caster->view, caster->grid);
    }
    for (int i = 0; i < posts->count; i++) {
        if (posts->spans[i].right > (float)left->column && posts->spans[i].left < (float)right->column) {
            return false;
        }
    }
    return true;
}

/* Adds the faces that start after the left column, up to and including the right. Where two rays meet one
 * face and are too close for even a post to stand between them, the columns between need no rays of their
 * own. */
static void find_between(RayCaster *caster, const ColumnHit *left, const ColumnHit *right) {
    int apart = right->column - left->column;
    bool same = same_face(left, right);
    int gap = same ? MAX(MIN(post_columns(caster, left), post_columns(caster, right)), 1) : 1;
    if (apart > gap && !nothing_between(caster, left, right)) {
        /* Splitting at a whole number of gaps needs the fewest rays. */
        ColumnHit middle = cast(caster, left->column + (apart + gap - 1) / gap / 2 * gap);
        find_between(caster, left, &middle);
        find_between(caster, &middle, right);
    } else if (!same) {
        add_face(caster, right);
    }
}

int faces_find(Face *faces, const Scene *scene, const Viewport *view, const CellGrid *grid) {
    Posts posts;
    posts.listed = false;
    RayCaster caster = {scene, view, grid, &posts, faces, 0};
    ColumnHit left = cast(&caster, 0);
    ColumnHit right = cast(&caster, view->width - 1);
    add_face(&caster, &left);
    find_between(&caster, &left, &right);
    return caster.count;
}
