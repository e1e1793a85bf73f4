#include "trials.h"

void trial_region(source *from) { (void)from; }
