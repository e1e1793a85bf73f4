/* libsegdist: exact decisions and accurate distances between points and segments in the plane.
 * This header includes all the others; base.h states the rules that they share. */
#ifndef SEGDIST_SEGDIST_H
#define SEGDIST_SEGDIST_H

#include "base.h"
#include "batch.h"
#include "classic.h"
#include "frame.h"
#include "index.h"
#include "path.h"
#include "region.h"
#include "segment.h"
#include "shape.h"
#include "sweep.h"

#endif
