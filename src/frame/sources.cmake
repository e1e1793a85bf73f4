list(APPEND api_sources api/frame.c)
list(APPEND common_sources frame/curve.c frame/roots.c frame/spline.c)
list(APPEND single_kernels
  frame/foot_template.c frame/outline_template.c frame/sharp_template.c frame/station_template.c)
list(APPEND shared_kernels frame/tabled_template.c)
list(APPEND wide_kernels
  frame/at_template.c frame/clearance_template.c frame/extent_template.c frame/fit_template.c
  frame/project_template.c frame/search_template.c frame/tabled_template.c)
