add_executable(tour_pictures tour_pictures.cpp)
target_link_libraries(tour_pictures PRIVATE tessera_window Qt6::Test)
