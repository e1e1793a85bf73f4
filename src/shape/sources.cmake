list(APPEND api_sources api/shape.c api/shape_queries.c)
list(APPEND common_sources shape/others.c shape/outline.c shape/placement.c)
list(APPEND wide_kernels
  index/contact_template.c index/select_template.c shape/contact_template.c shape/depth_template.c
  shape/estimate_template.c shape/group_template.c shape/meet_template.c shape/nearest_pair_template.c
  shape/others_template.c shape/packet_template.c shape/rectangles_template.c)
