// The kernel of every variant.
#if ACROSS
#include "detect/across.h"
#else
#include "detect/along.h"
#endif
