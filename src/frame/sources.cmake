list(APPEND api_sources)
list(APPEND common_sources)
list(APPEND single_kernels)
list(APPEND wide_kernels)
