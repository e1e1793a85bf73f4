// Makes the polygons of an index solid, by correcting the answers that its rings gave to a chunk of queries.
//
// An interior is reported as segment -1 of its feature's first line, and `accept` is asked about it so. In a
// tie it ranks just before its feature's segments.
#ifndef SEGDIST_PYTHON_SOLIDS_H
#define SEGDIST_PYTHON_SOLIDS_H

#include "handles.h"

// There are k hits for each point of the chunk.
void add_interiors(const Map &map, const Areas &areas, const Points &points, Range chunk, size_t k,
                   const segdist_search &search, segdist_hit *hits);

// A segment or shape that meets no ring of a solid is inside it exactly if any one of its points is.
void add_interior(const Map &map, segdist_point start, segdist_hit &hit);
void add_interiors(const Map &map, const Shape &shape, const Placements &placements, Range chunk,
                   const segdist_search &search, segdist_contact *contacts);

#endif
