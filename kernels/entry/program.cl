// The library's own OpenCL program.
#include "batch.cl"
#include "build.cl"
#include "image.cl"
#include "probe.cl"
