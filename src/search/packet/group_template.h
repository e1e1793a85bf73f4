/* Finds the nearest segments to a group of neighbouring points, in one walk. */
#ifndef SEGDIST_SEARCH_PACKET_GROUP_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_GROUP_TEMPLATE_H

#include "search/packet/point_set_template.h"
#include "search/walk/query_template.h"

typedef struct group_outcome {
    point_bits members;
    bool found; /* The members have their slots. If not, the group gave up and they need another search. */
    int saved; /* The work saved, against searching each member as the centre would be. It may be negative. */
} group_outcome;

/* Searches for those of the `waiting` points that are near point number `centre`, for which is_plain_query
 * must hold. It gives up if few are near, or once its work exceeds the budget. `keep` may be NULL. */
group_outcome WIDE(search_group)(const tree *t, point_set *points, point_bits waiting, unsigned centre,
                                 double max_distance, const filter *keep, int budget);

#endif
