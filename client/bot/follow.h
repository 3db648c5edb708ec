/* Where a companion stands, so that its person can see past it. */
#pragma once

#include "client/core/view.h"

/* Whether the viewer is in the middle of the leader's picture, or on top of them. */
bool follow_is_in_way(const View *view, const ViewEntity *leader);

/* A spot behind or beside the leader, with no wall between. Each seat has a favourite. */
Position follow_choose(const View *view, const ViewEntity *leader);
