#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace flipbook::bench {

Process::Process(std::vector<std::string> words) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> input{};
    std::array<int, 2> output{};
    if (pipe2(input.data(), O_CLOEXEC) != 0 || pipe2(output.data(), O_CLOEXEC) != 0) {
        throw std::runtime_error("cannot open a pipe");
    }
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        arguments[i] = words[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    if (posix_spawnp(&id_, words[0].c_str(), &actions, nullptr, arguments.data(), environ) != 0) {
        id_ = 0;
    }
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    to_ = fdopen(input[1], "w");
    from_ = fdopen(output[0], "r");
}

Process::~Process() {
    std::fclose(to_);
    std::fclose(from_);
    if (id_ != 0) {
        waitpid(id_, nullptr, 0);
    }
}

std::string Process::read_line() {
    std::string line;
    for (int letter = std::fgetc(from_); letter != '\n'; letter = std::fgetc(from_)) {
        if (letter == EOF) {
            throw std::runtime_error("did not run");
        }
        line += static_cast<char>(letter);
    }
    return line;
}

std::string Process::ask(const std::string& command, int number) {
    std::fprintf(to_, "%s %d\n", command.c_str(), number);
    std::fflush(to_);
    return read_line();
}

} // namespace flipbook::bench
