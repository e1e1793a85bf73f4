#include "trials.h"

void trial_shape(source *from) { (void)from; }
