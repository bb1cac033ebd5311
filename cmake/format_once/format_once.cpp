#include <format>

#ifdef WELKIN_FORMATTERS
template WELKIN_FORMATTERS;
#endif
