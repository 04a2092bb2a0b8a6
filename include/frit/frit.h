/* frit: trace tensor functions, compile them to fused vector code, and cache them. */
#ifndef FRIT_FRIT_H
#define FRIT_FRIT_H

#include <frit/array.h>
#include <frit/cache.h>
#include <frit/control.h>
#include <frit/creation.h>
#include <frit/custom_call.h>
#include <frit/dtype.h>
#include <frit/elementwise.h>
#include <frit/error.h>
#include <frit/function.h>
#include <frit/indexing.h>
#include <frit/inspect.h>
#include <frit/library.h>
#include <frit/linalg.h>
#include <frit/nn.h>
#include <frit/random.h>
#include <frit/reductions.h>
#include <frit/shapes.h>
#include <frit/statistics.h>
#include <frit/trace.h>
#include <frit/transform.h>

#endif
