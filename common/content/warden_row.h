/* The parts of a row that describe a warden, and the blows that it threatens. Only things.h includes this. */
#pragma once

#define WARDEN_PHASES 3
#define PHASE_MOVES_MAX 6

/* A hall's map is this many cells square. */
#define HALL_SIDE 13

typedef enum ThreatShape {
    THREAT_NONE,
    THREAT_DISC,    /* Of radius `reach`. */
    THREAT_WEDGE,   /* Out to `reach`, and `spread` to each side of its heading. */
    THREAT_RING,    /* It runs outward at `speed`, as far as `reach`. */
    THREAT_LANE,    /* It runs along its heading at `speed`, and is `reach` wide to each side. */
    THREAT_STRIPES, /* Every other strip of the floor, each `reach` wide. */
    THREAT_HALL,    /* Everywhere. */
} ThreatShape;

typedef enum ThreatAim {
    AIM_FROM_WARDEN,
    AIM_UNDER_PREY,
    AIM_UNDER_EACH,
    AIM_ON_BEAT, /* From the hall's middle, and changing places each time. */
} ThreatAim;

/* What saves a hero who is within a threat's shape. */
typedef enum Refuge { REFUGE_NONE, REFUGE_COVER, REFUGE_STILLNESS, REFUGE_SHUTTER, REFUGE_FIRESIDE } Refuge;

typedef struct ThreatRow {
    ThreatShape shape;
    ThreatAim aim;
    Refuge refuge;
    Fixed reach, speed;
    Angle spread;
    int warning_ticks;
    int harm_ticks; /* Of one that does not run. */
    int damage;
    int oil_ticks;        /* That it takes from whoever it wounds. */
    Fixed dousing_reach;  /* It puts out the fires this near. */
    Fixed approach_range; /* If not 0, the warden first tries to come this near. */
    bool carries_warden;  /* Along a lane, or under the floor to a disc. */
} ThreatRow;

/* When a warden takes full harm. */
typedef enum Opening {
    OPEN_IN_FIRELIGHT,
    OPEN_AFTER_MISS,   /* It lies stranded when a dive does not catch its prey. */
    OPEN_AFTER_CRASH,  /* It reels when a charge ends against a pillar. */
    OPEN_TO_DARK_EYES, /* To whoever has their torch shuttered. */
    OPEN_AMID_FIRES,   /* Every fire burning pins it, until it blows them all out. */
} Opening;

typedef enum PreyChoice { PREY_NEAREST, PREY_LOUDEST, PREY_BRIGHTEST } PreyChoice;

typedef struct WardenPhase {
    const char *cry;    /* Shown as it begins. */
    const char *advice; /* Tells of the opening. */
    Opening opening;
    int pause_ticks;                  /* Between moves. */
    ThingKind moves[PHASE_MOVES_MAX]; /* Threats, made in turn. */
    ThingKind chorus;                 /* A threat that comes on the beat, whatever the warden does. */
    ThingKind summons;
} WardenPhase;

typedef struct WardenRow {
    int depth; /* Where it is first met. 0 for any other thing. */
    const char *hall_title;
    /* Row by row: # is rock, o a pillar, ~ water, F a burning fire, f a cold one, W the warden and e the way
     * in. */
    const char *hall;
    PreyChoice prey;
    int guarded_percent; /* Of harm, while it has no opening. */
    int reeling_ticks;
    int beat_ticks; /* If not 0, its moves begin only on the beat. */
    WardenPhase phases[WARDEN_PHASES];
} WardenRow;
