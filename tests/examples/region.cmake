add_test(NAME example.geofence COMMAND ${here}/check-output ${here}/expected/geofence.txt
  ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:segdist_geofence>)
add_recipe_test(region guide/regions.md)
