/* What things are made of, and how weapons strike them. The picture reads these, and the rules never do. */
#pragma once

/* It gives a paint its surface, and a thing its debris and its way of dying. */
typedef enum Substance {
    SUBSTANCE_PLAIN, /* A paint is only a little mottled, and a thing bleeds. */
    SUBSTANCE_STONE,
    SUBSTANCE_BONE,
    SUBSTANCE_CLOTH,
    SUBSTANCE_LEATHER,
    SUBSTANCE_WOOD,
    SUBSTANCE_IRON, /* It rusts. */
    SUBSTANCE_STEEL,
    SUBSTANCE_BRASS, /* Also gold, bronze and copper. */
    SUBSTANCE_HIDE,
    SUBSTANCE_FUR,
    SUBSTANCE_CHITIN,
    SUBSTANCE_FUNGUS,
    SUBSTANCE_CRYSTAL, /* Also glass and ice. */
    SUBSTANCE_EMBER,   /* A dark crust, which glows in its cracks. */
    SUBSTANCE_SHADOW,
    SUBSTANCE_COUNT
} Substance;

/* What a shot, a blow or a projectile throws up where it lands, and the mark that it leaves. */
typedef enum Impact {
    IMPACT_BULLET,
    IMPACT_PELLET, /* One of many, so it is small. */
    IMPACT_PIERCE,
    IMPACT_BLOW,
    IMPACT_FIRE,
    IMPACT_BEAM,
    IMPACT_BLAST,
    IMPACT_SPLASH,
    IMPACT_COUNT
} Impact;
