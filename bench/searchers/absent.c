/* Stands in for the peers that are not installed. */
#include "searchers/boost_filter.h"
#include "searchers/embree.h"
#include "searchers/searcher.h"

#ifndef BENCH_HAVE_BOOST
const searcher *const boost_peer = NULL;
const searcher *const narrow_boost_peer = NULL;
const filtered_searcher *const boost_filter_peer = NULL;
#endif
#ifndef BENCH_HAVE_GEOS
const searcher *const geos_peer = NULL;
#endif
#ifndef BENCH_HAVE_CGAL
const searcher *const cgal_peer = NULL;
#endif
#ifndef BENCH_HAVE_EMBREE
const ray_tracer *const embree_peer = NULL;
#endif
