#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace campwatch::bench {

// The process's CPU time so far.
double cpu_milliseconds();

// What the allocator has handed out and not had back. It is known only in WebAssembly, and 0 elsewhere.
std::size_t heap_bytes_in_use();

inline double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

// The mean CPU time of `calls` calls, in milliseconds.
template <class Work>
double time_each(int calls, const Work& work) {
    const double start = cpu_milliseconds();
    for (int call = 0; call < calls; ++call) {
        work();
    }
    return (cpu_milliseconds() - start) / calls;
}

}  // namespace campwatch::bench
