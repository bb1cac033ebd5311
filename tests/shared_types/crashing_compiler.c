/* Preloaded, this stands in for a driver whose compiler crashes. */
static int* volatile nowhere;

__attribute__((visibility("default"))) int clBuildProgram(void) { return *nowhere; }
