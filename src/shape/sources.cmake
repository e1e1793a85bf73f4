list(APPEND api_sources api/shape.c)
list(APPEND common_sources shape/outline.c shape/placement.c)
list(APPEND wide_kernels)
