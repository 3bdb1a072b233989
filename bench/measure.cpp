#include "bench/measure.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <malloc.h>

// Emscripten's own clock() is wall time.
// clang-format off
EM_JS(double, node_cpu_microseconds, (), { const used = process.cpuUsage(); return used.user + used.system; })
// clang-format on

double campwatch::bench::cpu_milliseconds() { return node_cpu_microseconds() / 1000.0; }
std::size_t campwatch::bench::heap_bytes_in_use() { return static_cast<std::size_t>(mallinfo().uordblks); }
#else
#include <ctime>

double campwatch::bench::cpu_milliseconds() { return static_cast<double>(std::clock()) * 1000.0 / CLOCKS_PER_SEC; }
std::size_t campwatch::bench::heap_bytes_in_use() { return 0; }
#endif
