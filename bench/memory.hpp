#pragma once

#include <fstream>
#include <unistd.h>

namespace flipbook::bench {

inline double resident_bytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

} // namespace flipbook::bench
