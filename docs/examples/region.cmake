segdist_add_example(geofence geofence.c)
target_sources(segdist_figures PRIVATE figures/signed_distance.c)
