// libsegdist for C++17, in headers only. Link the C library, whose headers give the geometry's rules.
//
// Names       segdist_pair_distance is segdist::pair_distance, and segdist_path_project is Path::project.
//             Results are the C structs, whose fields hold the C constants.
// Errors      throw segdist::Error. No match is std::nullopt.
// Batches     end in _many. A bad element is blank and throws nothing; matched() tells an answer from none.
// Collisions  Only clear() says that a Contact, an Impact or a Collision is free. For a bad element it is
//             false, and their matched() throws.
// Storage     A call with several answers returns a std::vector. Given `out` after its required arguments,
//             it writes there instead, and returns the part that it wrote.
// Owners      move, and do not copy. One that was moved from throws until it is assigned to.
#ifndef SEGDIST_SEGDIST_HPP
#define SEGDIST_SEGDIST_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "segdist.hpp needs C++17. segdist.h compiles as C++11."
#endif

#include "cpp/classic.hpp"
#include "cpp/frame.hpp"
#include "cpp/index.hpp"
#include "cpp/path.hpp"
#include "cpp/region.hpp"
#include "cpp/segment.hpp"
#include "cpp/shape.hpp"
#include "cpp/sweep.hpp"

#endif
