# For find_package(juliaview). Link to juliaview::juliaview, or to juliaview::static.
if(TARGET juliaview::juliaview)
  return()
endif()

add_library(juliaview::juliaview SHARED IMPORTED)
set_target_properties(juliaview::juliaview PROPERTIES
  IMPORTED_LOCATION "@LIBDIR@/@SONAME@"
  IMPORTED_SONAME "@SONAME@"
  INTERFACE_INCLUDE_DIRECTORIES "@PREFIX@/include")

add_library(juliaview::static STATIC IMPORTED)
set_target_properties(juliaview::static PROPERTIES
  IMPORTED_LOCATION "@LIBDIR@/libjuliaview.a"
  INTERFACE_INCLUDE_DIRECTORIES "@PREFIX@/include")
target_link_libraries(juliaview::static INTERFACE @LIBRARIES@)
