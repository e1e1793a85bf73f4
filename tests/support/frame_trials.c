#include "trials.h"

void trial_frame(source *from) { (void)from; }
