// The library's own OpenCL program.
#include "atmosphere.cl"
#include "batch.cl"
#include "image.cl"
#include "probe.cl"
