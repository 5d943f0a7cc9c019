#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>
#include <vector>

namespace flipbook::bench {

/// A child that answers a line for each line it is sent.
class Process {
public:
    explicit Process(std::vector<std::string> words);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// These throw if the child has ended.
    std::string read_line();
    std::string ask(const std::string& command, int number);

private:
    pid_t id_ = 0;
    std::FILE* to_ = nullptr;
    std::FILE* from_ = nullptr;
};

} // namespace flipbook::bench
