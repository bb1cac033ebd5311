// The library's own OpenCL program.
#include "batch.cl"
#include "image.cl"
#include "probe.cl"
